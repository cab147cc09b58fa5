"""The prompt that declares attacks. The marked one shows its unit and its path on the map."""

from collections.abc import Iterator, Sequence

from attrs import evolve

from khgame.engine.decision import Decision, Option
from khgame.games.norman.screen.choices import ODDS_LEGEND, ListPrompt, with_odds_apart
from khgame.games.norman.view import Attack
from khgame.tui.kit.listing import Item
from khgame.tui.kit.marks import Marks
from khgame.tui.kit.panels import Hint
from khgame.tui.play.prompt import PromptHost


class DeclarePrompt(ListPrompt):
    tall = True

    def __init__(self, host: PromptHost, decision: Decision) -> None:
        sheet = decision.sheet
        assert isinstance(sheet, dict)
        self._attacks: dict[str, Attack] = sheet
        super().__init__(host, decision)
        self.lead = [*self.lead, *[ODDS_LEGEND] * bool(self._attacks)]

    def arranged(self, options: Sequence[Option]) -> Sequence[Option]:
        """Once an attack is declared, the way to the dice stays in sight however long the list."""
        return sorted(options, key=lambda option: not (option.id == "done" and self.position.attacks))

    def item(self, option: Option, keys: Iterator[str]) -> Item:
        item, attack = super().item(option, keys), self._attacks.get(option.id)
        if attack is None:
            return item
        battles = self.host.view.content.battles
        own, other = (battles[self.position.units[id].battle] for id in (attack.unit, attack.targets[0]))
        item = with_odds_apart(item)
        label = item.label.removeprefix(f"{own.name} ").replace(f" {other.name} ", " ", 1)
        return evolve(item, label=f"{label} ({other.letter})")

    def frame(self) -> None:
        attacks = *self._attacks.values(), *self.position.attacks
        if hexes := [self.position.units[id].hex for each in reversed(attacks) for id in (each.unit, *each.targets)]:
            self.host.look_at(*filter(None, hexes))

    def marks(self) -> Marks:
        marks, attack = super().marks(), self._attacks.get(self.marked_option)
        return evolve(marks, chosen=self.position.units[attack.unit].hex, route=attack.path) if attack else marks

    def hints(self) -> list[Hint]:
        return [("accept", "choose"), ("stop", "fight" if self.position.attacks else "no attack"), ("next", "next")]
