"""The prompts of the Move and Fire Phase: the Battle's orders, one unit's move, and its facing."""

from collections.abc import Iterator, Sequence
from functools import partial

from attrs import evolve

from khgame.engine.decision import Decision, Option
from khgame.games.norman.queries import prospects
from khgame.games.norman.queries.prospects import Blow
from khgame.games.norman.screen import signs
from khgame.games.norman.screen.choices import ODDS_LEGEND, ListPrompt, title, with_odds_apart
from khgame.games.norman.view import PositionView
from khgame.tui.hexmap.lattice import Lattice
from khgame.tui.hexmap.prompt import HexPrompt
from khgame.tui.kit.listing import Item
from khgame.tui.kit.marks import Marks
from khgame.tui.kit.panels import Hint
from khgame.tui.kit.text import FAINT, TEXT, WARNING
from khgame.tui.kit.theme import Theme
from khgame.tui.play.prompt import PromptHost

#: The action for each of the screen's eight ways, clockwise from up.
_STEPS = [f"step_{way}" for way in ("n", "ne", "e", "se", "s", "sw", "w", "nw")]
_MOST_OPENINGS, _NEAR = 6, 9
_VERBS = "enter", "advance", "wall", "leader", "fire", "done", "unit"


def _in_full(host: PromptHost, text: str, id: str) -> str:
    """A unit of the active Battle by its type in full, since the prompt's title has the Battle's name."""
    unit, content = host.view.position.units[id], host.view.content
    return text.replace(unit.name, f"{content.charts.kinds[unit.kind].name.split()[0]} {content.pieces[id].number}", 1)


class OrdersPrompt(ListPrompt):
    """The compass keys step the whole Battle. Each unit keeps one capital for the whole battle."""

    def __init__(self, host: PromptHost, decision: Decision, lattice: Lattice) -> None:
        self._lattice = lattice
        self._game = host.resample()
        roster = host.view.content.roster[host.view.position.active]
        self._letters = dict(zip(roster, host.keys.jumps, strict=False))
        super().__init__(host, decision)
        if any(id.startswith(("shift:", "wheel:")) for id in decision.ids):
            steps = " ".join(host.keys.shown(_STEPS[way]) for way in (7, 0, 1, 6, 2, 5, 4, 3))
            turns = f"{host.keys.shown('turn_left')} {host.keys.shown('turn_right')}"
            self.lead = [*self.lead, (f"Step as one: {steps}. Turn: {turns}", FAINT)]

    def arranged(self, options: Sequence[Option]) -> Sequence[Option]:
        return [option for verb in _VERBS for option in options if option.id.partition(":")[0] == verb]

    def item(self, option: Option, keys: Iterator[str]) -> Item:
        verb, _, id = option.id.partition(":")
        item = super().item(
            option, iter([self._letters.get(id, "")]) if verb == "unit" else (key * key.isdigit() for key in keys)
        )
        if verb in ("unit", "fire"):
            item = evolve(item, label=_in_full(self.host, item.label, id.partition(":")[0]))
        if verb == "unit":
            unit = self.position.units[id]
            note, *details = item.details
            return evolve(item, note=note, details=tuple(details), ink=TEXT if unit.status == "normal" else WARNING)
        return evolve(item, place=None) if verb == "leader" else item

    def frame(self) -> None:
        """The Battle, and the nearest enemy if it is near enough to matter."""
        distance = self._lattice.grid.distance
        placed = [unit for unit in self.position.units.values() if unit.hex and unit.status != "retired"]
        own = [unit.hex for unit in placed if unit.battle == self.position.active]
        own += [item.place for item in self.listing.items if item.place]
        gaps = [
            (distance(hex, unit.hex), unit.hex) for hex in own for unit in placed if unit.seat != self.decision.seat
        ]
        if own:
            self.host.look_at(
                *own, *(hex for gap, hex in sorted(gaps)[:1] if gap <= _NEAR), self.decision.place or own[0]
            )

    def _order(self, action: str) -> list[str] | None:
        if action in _STEPS:
            ways = self._lattice.directions(_STEPS.index(action))
            return [f"shift:{prospects.zigzag(self._game, ways)}"]
        if action in ("turn_left", "turn_right"):
            turns = [id for id in self.decision.ids if id.startswith("wheel:")]
            clockwise = (self._lattice.corner_way(1) - self._lattice.corner_way(0)) % 8 < 4
            return turns[(action == "turn_right") == clockwise :][:1]
        return None

    def act(self, action: str) -> bool:
        if (wanted := self._order(action)) is None:
            return super().act(action)
        if option := next((each for each in self.decision.options if each.id in wanted), None):
            self.host.answer(option.id, warning=option.caption.warning)
        else:
            self.host.say("No unit can step that way." if action in _STEPS else "The Battle cannot turn again as one.")
        return True

    def marks(self) -> Marks:
        marks = evolve(super().marks(), chosen=None)
        verb, _, what = self.marked_option.partition(":")
        id = what.partition(":")[0]
        if verb in ("unit", "fire") and self.position.units[id].hex:
            return evolve(marks, covered=frozenset(prospects.arc(self._game, id)), chosen=self.position.units[id].hex)
        return marks

    def hints(self) -> list[Hint]:
        return [("accept", "choose"), ("stop", "finish"), ("next", "next")]


def _worded(position: PositionView, blow: Blow) -> str:
    return f"{blow.verb} {position.units[blow.target].name}: {blow.odds.headline}"


class MovePrompt(HexPrompt):
    """Beside the hex under the cursor it lists the best blows within reach, each of which moves and faces at once."""

    def __init__(self, host: PromptHost, decision: Decision, unit: str) -> None:
        self._unit, self._game, self._position = unit, host.resample(), host.view.position
        self._openings = prospects.openings(self._game, unit)[:_MOST_OPENINGS]
        self._fronts = prospects.enemy_fronts(self._game, decision.seat)
        super().__init__(host, decision, title(host, decision))
        self.lead = [*self.lead, *[ODDS_LEGEND] * bool(self._openings)]

    def _perils(self, hex: str) -> list[str]:
        if hex not in self.hexes:
            return []
        shooters = prospects.covering(self._game, self.decision.seat, hex)
        return [
            *["! In an enemy's front"] * (hex in self._fronts),
            *(f"! {self._position.units[id].name} will fire" for id in shooters),
        ]

    def here(self, option: Option) -> Item:
        item = super().here(option)
        blows = [_worded(self._position, blow) for blow in prospects.blows(self._game, self._unit, self.at)[:2]]
        return evolve(item, note=" ".join(item.details), details=(*self._perils(self.at), *blows))

    def more(self, keys: Iterator[str]) -> Sequence[Item]:
        return [
            with_odds_apart(
                Item(
                    _worded(self._position, blow),
                    partial(
                        self.host.answer, f"to:{blow.hex}" if blow.hex in self.hexes else "stay", f"face:{blow.facing}"
                    ),
                    next(keys),
                    details=(f"From {blow.hex}. {blow.odds.lines[1]}", *self._perils(blow.hex)),
                    place=blow.hex,
                )
            )
            for blow in self._openings
        ]

    def marks(self) -> Marks:
        keyed = {item.place: item.key for item in reversed(self.listing.items) if item.place}
        marks = evolve(
            super().marks(), lit=dict.fromkeys(self.hexes, "") | keyed, alerts=self._fronts.intersection(self.hexes)
        )
        index = (self.listing.index or 0) - len(self.listing.items) + len(self._openings)
        if index < 0:
            return marks
        blow = self._openings[index]
        return evolve(marks, route=blow.path, covered=frozenset({self._position.units[blow.target].hex}))


class FacePrompt(ListPrompt):
    """A compass key faces that way at once. The arrow keys turn the counter, and Enter leaves it so."""

    def __init__(self, host: PromptHost, decision: Decision, unit: str, lattice: Lattice, theme: Theme) -> None:
        self._unit, self._lattice, self._theme, self._game = unit, lattice, theme, host.resample()
        super().__init__(host, decision)

    def _way(self, option: str) -> int:
        return self._lattice.corner_way(int(option.removeprefix("face:")))

    def arranged(self, options: Sequence[Option]) -> Sequence[Option]:
        return sorted(options, key=lambda option: self._way(option.id))

    def shortcut(self, option: str) -> str:
        return _STEPS[self._way(option)]

    def item(self, option: Option, keys: Iterator[str]) -> Item:
        item, hex = super().item(option, keys), self.position.units[self._unit].hex
        blows = prospects.blows(self._game, self._unit, hex, int(option.id.removeprefix("face:")))
        label = f"{signs.arrow(self._way(option.id), self._theme)} {item.label}"
        return evolve(item, label=label, details=tuple(_worded(self.position, blow) for blow in blows[:2]))

    def act(self, action: str) -> bool:
        turns = {"left": "previous", "up": "previous", "right": "next", "down": "next"}
        return super().act(turns.get(action, action))

    def _facing(self) -> int:
        return int(self._options[self.listing.index or 0].id.removeprefix("face:"))

    def tap(self, place: str) -> None:
        grid, hex = self._lattice.grid, self.position.units[self._unit].hex
        if place != hex:
            self.mark(max(self.decision.ids, key=lambda id: grid.alignment(hex, int(id.removeprefix("face:")), place)))
        self.choose(self.listing.index or 0)

    def marks(self) -> Marks:
        covered = frozenset(prospects.arc(self._game, self._unit, self._facing()))
        return Marks(chosen=self.decision.place, facing=self._facing(), covered=covered)

    def hints(self) -> list[Hint]:
        return [("accept", "face so"), ("right", "turn"), ("back", "cancel")]
