"""The prompt of the Move and Fire Phase, which gives orders to a Battle as one or picks a unit."""

from collections.abc import Iterator, Sequence

from attrs import evolve

from khgame.engine.decision import Decision, Option
from khgame.games.norman.queries import prospects
from khgame.games.norman.screen.choices import ListPrompt, edge, odds_legend, option_figures, short_name
from khgame.games.norman.screen.keys import STEPS
from khgame.tui.hexmap.lattice import Lattice
from khgame.tui.kit.listing import Item
from khgame.tui.kit.marks import Marks
from khgame.tui.kit.panels import Hint
from khgame.tui.kit.text import FAINT, TEXT, WARNING
from khgame.tui.play.prompt import DIGITS, PromptHost

_NEAR = 9
#: These have the first digits, and the Battle's missile units the rest.
_NUMBERED = "advance", "wall", "leader", "enter"
_VERBS = "enter", "advance", "wall", "fire", "done", "leader", "unit"


class OrdersPrompt(ListPrompt):
    """The compass keys step the whole Battle. A capital marks a unit, and a digit an archer's shots."""

    on_map = True

    def __init__(self, host: PromptHost, decision: Decision, lattice: Lattice) -> None:
        self._lattice, self._game = lattice, host.resample()
        content, position = host.view.content, host.view.position
        self._roster: Sequence[str] = content.roster[position.active]
        archers = [id for id in self._roster if content.charts.kinds[content.pieces[id].kind].fire]
        self._shot_keys = dict(zip(archers, DIGITS[len(_NUMBERED) :], strict=False))
        super().__init__(host, decision)
        self._marking.update(self._shot_keys.values())
        verbs = {option.verb for option in decision.options}
        if verbs & {"shift", "wheel"}:
            steps = "".join(host.keys.shown(STEPS[way]) for way in (7, 0, 1, 6, 2, 5, 4, 3))
            turns = f"{host.keys.shown('turn_left')} {host.keys.shown('turn_right')}"
            self.lead = [*self.lead, (f"Step all: {steps}  Turn: {turns}", FAINT)]
        named = [id for option in decision.options if option.verb == "fire" for id in option.arguments]
        self.lead = [*self.lead, *odds_legend(position, named)]

    def numbered(self) -> Sequence[str]:
        return _NUMBERED

    def arranged(self, options: Sequence[Option]) -> Sequence[Option]:
        def rank(option: Option) -> tuple[int, int, float]:
            unit = self.unit_of(option)
            return _VERBS.index(option.verb), self._roster.index(unit) if unit else 0, -edge(option)

        return sorted((option for option in options if option.verb in _VERBS), key=rank)

    def defaults(self) -> Sequence[Option]:
        """An advance only opens the Battle's move: later it would carry off units that were put in place."""
        verbs = ("enter", "advance", "fire", "done") if self._unmoved() else ("enter", "fire", "done")
        return sorted(
            (each for each in self._options if each.verb in verbs and not self._spoils_rest(each)),
            key=lambda each: (verbs.index(each.verb), -edge(each)),
        )

    def _spoils_rest(self, option: Option) -> bool:
        """A disordered unit that fires does not rally, which is too much to give for a poor shot."""
        return (
            option.verb == "fire" and self.position.units[option.arguments[0]].status != "normal" and edge(option) < 0.5
        )

    def _unmoved(self) -> bool:
        charts, units = self.content.charts, (self.position.units[id] for id in self._roster)
        return all(
            (unit.movement or 0)
            >= charts.kinds[unit.kind].move - charts.movement.disordered * (unit.status != "normal")
            for unit in units
            if unit.hex and unit.status != "retired"
        )

    def key(self, option: Option) -> str:
        return self._shot_keys.get(option.arguments[0], "") if option.verb == "fire" else super().key(option)

    def item(self, option: Option, keys: Iterator[str]) -> Item:
        item, content = super().item(option, keys), self.content
        if option.verb == "fire":
            id, target = option.arguments
            label = (
                f"{short_name(content, self.position, id)} shoots {short_name(content, self.position, target, True)}"
            )
            return evolve(item, label=label, note=option_figures(option))
        if option.verb == "unit":
            unit = self.position.units[option.argument]
            label = f"{content.charts.kinds[unit.kind].name.split()[0]} {content.pieces[option.argument].number}"
            note = f"{unit.movement} MP"
            details = tuple(line for line in item.details if line != note)
            return evolve(
                item, label=label, note=note, details=details, ink=TEXT if unit.status == "normal" else WARNING
            )
        return evolve(item, place=None) if option.verb == "leader" else item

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
        if action in STEPS:
            ways = self._lattice.directions(STEPS.index(action))
            return [f"shift:{prospects.zigzag(self._game, ways)}"]
        if action in ("turn_left", "turn_right"):
            turns = [option.id for option in self.decision.options if option.verb == "wheel"]
            clockwise = (self._lattice.corner_way(1) - self._lattice.corner_way(0)) % 8 < 4
            return turns[(action == "turn_right") == clockwise :][:1]
        return None

    def act(self, action: str) -> bool:
        if (wanted := self._order(action)) is None:
            return super().act(action)
        if option := next((each for each in self.decision.options if each.id in wanted), None):
            self.host.answer(option.id, warning=option.caption.warning)
        else:
            self.host.say("No unit can step that way." if action in STEPS else "The Battle cannot turn again as one.")
        return True

    def marks(self) -> Marks:
        marks = evolve(super().marks(), chosen=None)
        id = self.marked_option and self.unit_of(self.marked_option)
        if id and (hex := self.position.units[id].hex):
            return evolve(marks, covered=frozenset(prospects.arc(self._game, id)), chosen=hex)
        return marks

    def hints(self) -> list[Hint]:
        return [("accept", "choose"), ("stop", "finish"), ("next", "next")]
