"""The prompts for one unit's move and its facing."""

from collections.abc import Iterator, Sequence
from functools import partial

from attrs import evolve

from khgame.engine.decision import Decision, Option
from khgame.engine.steps import argument
from khgame.games.norman import words
from khgame.games.norman.queries import prospects
from khgame.games.norman.queries.prospects import PossibleAttack
from khgame.games.norman.screen import signs
from khgame.games.norman.screen.choices import ListPrompt, figures, odds_legend, short_name, title
from khgame.games.norman.screen.keys import STEPS
from khgame.games.norman.view import PositionView
from khgame.tui.hexmap.lattice import Lattice
from khgame.tui.hexmap.prompt import HexPrompt
from khgame.tui.kit.listing import Item
from khgame.tui.kit.marks import Marks
from khgame.tui.kit.panels import Hint
from khgame.tui.kit.text import TEXT, WARNING
from khgame.tui.kit.theme import Theme
from khgame.tui.play.prompt import PromptHost

_MOST_ATTACKS = 6


def _worded(position: PositionView, attack: PossibleAttack) -> str:
    return f"{attack.verb} {position.units[attack.target].name}: {words.headline(attack.odds.harm, attack.risk)}"


class MovePrompt(HexPrompt):
    """Beside the hex under the cursor it lists the best attacks within reach, each of which moves and faces at once."""

    def __init__(self, host: PromptHost, decision: Decision, unit: str, intended: dict[str, PossibleAttack]) -> None:
        self._intended = intended
        intended.pop(unit, None)
        self._unit, self._game, self._position = unit, host.resample(), host.view.position
        self._attacks = prospects.best_attacks(self._game, unit)[:_MOST_ATTACKS]
        self._fronts = prospects.enemy_fronts(self._game, decision.seat)
        self._planned = prospects.planned_charges(self._game, unit)
        super().__init__(host, decision, title(host, decision))
        self.lead = [*self.lead, *odds_legend(self._position, (each.target for each in self._attacks))]

    def _perils(self, hex: str) -> list[str]:
        if hex not in self.hexes:
            return []
        shooters = prospects.covering(self._game, self.decision.seat, hex)
        return [
            *["! In an enemy's front"] * (hex in self._fronts),
            *(f"! {self._position.units[id].name} will fire" for id in shooters),
        ]

    def _costs(self, hex: str, path: Sequence[str] = ()) -> list[str]:
        """What the rest of the Battle would lose by it."""
        units, stranded = self._position.units, prospects.left_out_of_command(self._game, self._unit, hex)
        return [
            *(
                f"! Blocks the charge of {units[id].name} on {units[self._planned[id].target].name}"
                for id in prospects.spoiled(self._planned, hex, path)
            ),
            *[f"! Its leader goes too, and leaves {stranded} out of command"] * bool(stranded),
        ]

    def here(self, option: Option) -> Item:
        item = super().here(option)
        attacks = [
            _worded(self._position, attack) for attack in prospects.attacks_from(self._game, self._unit, self.at)[:2]
        ]
        costs = self._costs(self.at) if self.at in self.hexes else []
        return evolve(item, note=" ".join(item.details), details=(*costs, *self._perils(self.at), *attacks))

    def _take_up(self, attack: PossibleAttack) -> None:
        """A shot is fired as well. Shock and charges must wait until the Battle has moved."""
        self._intended[self._unit] = attack
        move = f"to:{attack.hex}" if attack.hex in self.hexes else "stay"
        self.host.answer(move, f"face:{attack.facing}", f"at:{attack.target}")

    def more(self, keys: Iterator[str]) -> Sequence[Item]:
        return [self._attack_item(attack, next(keys)) for attack in self._attacks]

    def _attack_item(self, attack: PossibleAttack, key: str) -> Item:
        """Its digit acts at once, so the row itself must show that there is a cost to read about."""
        costs = self._costs(attack.hex, attack.path)
        second = (
            f"! It must also attack {self._position.units[id].name}: {odds.headline}" for id, odds in attack.second
        )
        name = short_name(self.host.view.content, self._position, attack.target, lettered=True)
        return Item(
            f"{attack.verb} {name}" + " !" * bool(costs),
            partial(self._take_up, attack),
            key,
            figures(attack.odds.harm, attack.risk),
            (*costs, f"From {attack.hex}. {attack.odds.lines[1]}", *second, *self._perils(attack.hex)),
            attack.hex,
            WARNING if costs else TEXT,
        )

    def marks(self) -> Marks:
        keyed = {item.place: item.key for item in reversed(self.listing.items) if item.place}
        marks = evolve(
            super().marks(), lit=dict.fromkeys(self.hexes, "") | keyed, alerts=self._fronts.intersection(self.hexes)
        )
        index = (self.listing.index or 0) - len(self.listing.items) + len(self._attacks)
        if index < 0:
            return marks
        attack = self._attacks[index]
        return evolve(marks, route=attack.path, covered=frozenset({self._position.units[attack.target].hex}))


class FacePrompt(ListPrompt):
    """A compass key faces that way at once. The arrow keys turn the counter, and Enter leaves it so."""

    on_map = True

    def __init__(self, host: PromptHost, decision: Decision, unit: str, lattice: Lattice, theme: Theme) -> None:
        self._unit, self._lattice, self._theme, self._game = unit, lattice, theme, host.resample()
        super().__init__(host, decision)

    def _way(self, option: str) -> int:
        return self._lattice.corner_way(int(argument(option)))

    def arranged(self, options: Sequence[Option]) -> Sequence[Option]:
        return sorted(options, key=lambda option: self._way(option.id))

    def shortcut(self, option: str) -> str:
        return STEPS[self._way(option)]

    def item(self, option: Option, keys: Iterator[str]) -> Item:
        item, hex = super().item(option, keys), self.position.units[self._unit].hex
        attacks = prospects.attacks_from(self._game, self._unit, hex, int(option.argument))
        label = f"{signs.arrow(self._way(option.id), self._theme)} {item.label}"
        return evolve(item, label=label, details=tuple(_worded(self.position, attack) for attack in attacks[:2]))

    def act(self, action: str) -> bool:
        turns = {"left": "previous", "up": "previous", "right": "next", "down": "next"}
        return super().act(turns.get(action, action))

    def _facing(self) -> int:
        return int(self._options[self.listing.index or 0].argument)

    def tap(self, place: str) -> None:
        grid, hex = self._lattice.grid, self.position.units[self._unit].hex
        if place != hex:
            self.mark(max(self.decision.ids, key=lambda id: grid.alignment(hex, int(argument(id)), place)))
        self.choose(self.listing.index or 0)

    def marks(self) -> Marks:
        covered = frozenset(prospects.arc(self._game, self._unit, self._facing()))
        return Marks(chosen=self.decision.place, facing=self._facing(), covered=covered)

    def hints(self) -> list[Hint]:
        return [("accept", "face so"), ("right", "turn"), ("back", "cancel")]
