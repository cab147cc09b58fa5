"""The prompt that declares attacks. The marked one shows its unit and its path on the map."""

from collections.abc import Iterator, Mapping, Sequence
from functools import partial

from attrs import evolve

from khgame.engine.decision import Decision, Option
from khgame.engine.wording import plural
from khgame.games.norman.queries.prospects import PossibleAttack
from khgame.games.norman.screen import keys
from khgame.games.norman.screen.choices import ListPrompt, edge, odds_legend, option_figures, short_name
from khgame.games.norman.view import Attack
from khgame.tui.kit.listing import Item
from khgame.tui.kit.marks import Marks
from khgame.tui.kit.panels import Hint
from khgame.tui.kit.text import FAINT, WARNING
from khgame.tui.play.prompt import PromptHost

_ORDER = "done", "all", "attack", "call-off"


class DeclarePrompt(ListPrompt):
    """A unit's capital marks its attacks in turn, the best first, and Enter declares the marked one."""

    tall = True

    def __init__(self, host: PromptHost, decision: Decision, intended: Mapping[str, PossibleAttack]) -> None:
        self._intended, sheet = intended, decision.sheet
        assert isinstance(sheet, dict)
        self._attacks: dict[str, Attack] = sheet
        super().__init__(host, decision)
        named = [id for each in self._attacks.values() for id in (each.unit, each.targets[0])]
        self.lead = [*self.lead, *odds_legend(self.position, named)]

    def numbered(self) -> Sequence[str]:
        return "all", "call-off"

    def arranged(self, options: Sequence[Option]) -> Sequence[Option]:
        roster = self.content.roster[self.decision.seat]

        def rank(option: Option) -> tuple[int, int, float]:
            if attack := self._attacks.get(option.id):
                return _ORDER.index("attack"), roster.index(attack.unit), -edge(option)
            return _ORDER.index(option.id), 0, 0

        return sorted(options, key=rank)

    def defaults(self) -> Sequence[Option]:
        """The attacks that were picked while moving, and then the dice, once anything is declared.

        Failing those, no attack that is likelier to go wrong than right.
        """
        done = [each for each in self._options if each.id == "done"]
        attacks = sorted((each for each in self._options if each.id in self._attacks), key=edge, reverse=True)
        if not done:
            return attacks
        if picked := [each for each in attacks if each.id in self._picked() and not each.caption.unsafe]:
            return picked
        if self.position.attacks or not (good := [each for each in attacks if edge(each) > 0]):
            return done
        return [*(each for each in self._options if each.id == "all"), *good, *done]

    def _picked(self) -> list[str]:
        """The options for those that were picked while moving, and have not been declared."""
        return [option for option, attack in self._attacks.items() if self._was_picked(attack)]

    def _was_picked(self, attack: Attack) -> bool:
        picked = self._intended.get(attack.unit)
        if picked is None or picked.hex != self.position.units[attack.unit].hex:
            return False
        return picked.target == attack.targets[0] and bool(picked.path) == bool(attack.path)

    def _name(self, id: str, lettered: bool = False) -> str:
        return short_name(self.content, self.position, id, lettered)

    def item(self, option: Option, keys: Iterator[str]) -> Item:
        item, attack = super().item(option, keys), self._attacks.get(option.id)
        if option.id == "done" and (left := len(self._picked())):
            # The move ends by itself with its last unit, so the key that finishes moving may come one too late.
            warning = f"{plural(left, 'attack')} that you picked while moving would not be made."
            return evolve(item, run=partial(self.host.answer, option.id, warning=warning))
        if attack is None:
            return item
        verb = "charges" if attack.path else "attacks"
        label = f"{self._name(attack.unit)} {verb} {self._name(attack.targets[0], lettered=True)}"
        return evolve(
            item, label=label, note=option_figures(option), ink=WARNING if option.caption.unsafe else item.ink
        )

    def others(self, keys: Iterator[str]) -> list[Item]:
        """One row for all the horse that cannot charge, or they would crowd out the attacks and the news."""
        reasons: dict[str, list[str]] = {}
        for refusal in self.decision.refusals:
            reasons.setdefault(refusal.reason, []).append(self._name(self._occupants[str(refusal.place)]))
        count = len(self.decision.refusals)
        details = tuple(f"{', '.join(names)}: {reason}" for reason, names in reasons.items())
        return [Item(f"{count} horse cannot charge", key="×", details=details, ink=FAINT)] * bool(count)

    def frame(self) -> None:
        attacks = *self._attacks.values(), *self.position.attacks
        hexes = [hex for each in attacks for id in (each.unit, *each.targets) if (hex := self.position.units[id].hex)]
        marked = self.listing.marked
        if hexes:
            last = (marked and marked.place) or (self.host.cursor if self.host.cursor in hexes else hexes[1])
            self.host.look_at(*hexes, last)

    def marks(self) -> Marks:
        """Each key lies on its own unit, and the targets are lit."""
        units, option = self.position.units, self.marked_option
        lit = dict.fromkeys(super().marks().lit, "")
        lit |= {
            units[each.unit].hex: keys.capital(self.content, self.host.keys, each.unit)
            for each in self._attacks.values()
        }
        if attack := option and self._attacks.get(option.id):
            return Marks(lit=lit, chosen=units[attack.unit].hex, route=attack.path)
        return Marks(lit=lit)

    def hints(self) -> list[Hint]:
        stop: Hint = "stop", "fight" if self.position.attacks else "no attack"
        return [("accept", "choose"), *[stop] * ("done" in self.decision.ids), ("down", "move")]
