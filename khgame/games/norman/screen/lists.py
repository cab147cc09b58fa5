"""The short prompts of a battle: for a Battle, a shot, a retreat, the order of fights, and the set-up."""

from collections.abc import Iterator, Sequence
from functools import partial

from attrs import evolve

from khgame.engine.decision import Decision, Option
from khgame.engine.view import View
from khgame.games.norman.screen import keys
from khgame.games.norman.screen.choices import ListPrompt, edge
from khgame.match.client import ASK
from khgame.tui.hexmap.lattice import Lattice
from khgame.tui.kit.listing import Item, Listing
from khgame.tui.kit.marks import Marks
from khgame.tui.kit.text import FAINT
from khgame.tui.play.prompt import PromptHost, paragraphs


class BattlePrompt(ListPrompt):
    """A choice of Battle. What is true of them all is said once, which leaves room for what has happened."""

    def __init__(self, host: PromptHost, decision: Decision) -> None:
        notes = [option.caption.details[1:] for option in decision.options if option.verb in ("battle", "play")]
        self._shared = [line for first in notes[:1] for line in first if all(line in each for each in notes)]
        super().__init__(host, decision)
        self.lead = [*self.lead, *paragraphs(self._shared)]

    def item(self, option: Option, keys: Iterator[str]) -> Item:
        item = super().item(option, keys)
        return evolve(item, details=tuple(line for line in item.details if line not in self._shared))


class ContinuePrompt(BattlePrompt):
    def defaults(self) -> Sequence[Option]:
        """The Battle that is likeliest to make its roll."""
        return sorted(self._options, key=lambda each: -sum(odds.chances["succeeds"] for odds in each.caption.odds))


class SeizePrompt(BattlePrompt):
    """A Battle's digit plays the best counter for it. The others are listed after, with no key."""

    def arranged(self, options: Sequence[Option]) -> Sequence[Option]:
        counters = self.content.charts.counters
        return sorted(options, key=lambda each: -counters[each.arguments[0]].succeeds if each.verb == "play" else -99)

    def numbered(self) -> Sequence[str]:
        plays = [each for each in self.arranged(self.decision.options) if each.verb == "play"]
        return keys.battles(self.content, self.decision.seat, f"play:{plays[0].arguments[0]}") if plays else []


class FirePrompt(ListPrompt):
    def arranged(self, options: Sequence[Option]) -> Sequence[Option]:
        """The best shot first, and Hold fire before any that is likelier to go wrong."""
        return sorted(options, key=edge, reverse=True)


class RetreatPrompt(ListPrompt):
    """Each way back has the compass key that points to it."""

    def __init__(self, host: PromptHost, decision: Decision, lattice: Lattice) -> None:
        grid, hex = lattice.grid, str(decision.place)
        self._ways = {
            option.id: keys.STEPS[lattice.direction_way(grid.direction(hex, option.argument))]
            for option in decision.options
            if option.argument in grid.beside[hex]
        }
        super().__init__(host, decision)

    def shortcut(self, option: str) -> str | None:
        return self._ways.get(option) or super().shortcut(option)


class FightPrompt(ListPrompt):
    """One key takes all the fights in order. The players are still asked about what comes of each."""

    def __init__(self, host: PromptHost, decision: Decision) -> None:
        super().__init__(host, decision)
        run = partial(host.answer, decision.ids[0], then=self._next_fight)
        every = Item("Fight them all, in this order", run, host.keys.shown("yes"), action="yes")
        self.listing, self._first = Listing([every, *self.listing.items]), 1

    @staticmethod
    def _next_fight(decision: Decision, view: View) -> str | None:
        if decision.kind == "choose-fight":
            return decision.ids[0]
        return ASK if view.position.attacks and decision.kind != "declare" else None


class AdvancePrompt(ListPrompt):
    """Holding the line does not have the key for No: pressed once too often, that would give up the turn."""

    def shortcut(self, option: str) -> str | None:
        return "stop" if option == "pass" else None

    def defaults(self) -> Sequence[Option]:
        """An advance breaks the line, so it takes a choice."""
        return sorted(self._options, key=lambda option: option.id != "pass")


class DeployPrompt(ListPrompt):
    """Swaps are made on the map, so that the list stays short."""

    on_map = True

    def __init__(self, host: PromptHost, decision: Decision) -> None:
        super().__init__(host, decision)
        if any(option.verb == "swap" for option in decision.options):
            self.lead = [*self.lead, ("To swap two units of a line, put the cursor on one.", FAINT)]

    def numbered(self) -> Sequence[str]:
        content, seat = self.content, self.decision.seat
        standards = [id for id in keys.standards(content, seat) if id in self.decision.ids]
        return [*keys.battles(content, seat, "leader"), *standards, *keys.battles(content, seat, "wall")]

    def arranged(self, options: Sequence[Option]) -> Sequence[Option]:
        return sorted(options, key=lambda each: (each.id != "done", self._digits.get(each.id, "none")))

    def item(self, option: Option, keys: Iterator[str]) -> Item:
        item = super().item(option, keys)
        return evolve(item, key="", ink=FAINT) if option.verb == "swap" else item

    def frame(self) -> None:
        """Both armies, as far as they fit around the cursor."""
        self.host.look_at(*self._occupants, self.host.cursor)

    def point(self, place: str) -> None:
        here = [index for index, item in enumerate(self.listing.items) if item.place == place]
        self.listing.index = here[-1] if here else 0

    def marks(self) -> Marks:
        return Marks()
