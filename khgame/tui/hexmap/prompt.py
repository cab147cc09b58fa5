"""The prompt that picks one of many hexes with the cursor."""

from collections.abc import Iterator, Sequence
from functools import partial

from khgame.engine.decision import Decision, Option
from khgame.tui.kit.listing import Item, Listing
from khgame.tui.kit.marks import Marks
from khgame.tui.kit.panels import Hint
from khgame.tui.kit.text import FAINT, STRONG
from khgame.tui.play.prompt import Prompt, PromptHost, choice_keys, paragraphs


class HexPrompt(Prompt):
    """Many hexes are on offer. They are lit, and the first choice is always the one under the cursor."""

    scope = "march"
    on_map = True

    def __init__(self, host: PromptHost, decision: Decision, title: str, verb: str = "to") -> None:
        """An option of `verb` has a hex as its argument. The others are listed."""
        self.decision = decision
        self.hexes = {self.place_of(option): option for option in decision.options if option.verb == verb}
        self.others = [option for option in decision.options if option.verb != verb]
        super().__init__(host, title, [(decision.prompt, STRONG), *paragraphs(decision.details)])
        self.at = decision.place or next(iter(self.hexes))
        self.relist()

    def place_of(self, option: Option) -> str:
        return option.argument

    def more(self, keys: Iterator[str]) -> Sequence[Item]:
        return ()

    def here(self, option: Option) -> Item:
        caption = option.caption
        return Item(caption.label, partial(self.host.answer, option.id), details=caption.details)

    def _option_here(self) -> Option | None:
        return self.hexes.get(self.at) or next((each for each in self.others if each.caption.place == self.at), None)

    def relist(self) -> None:
        keys = choice_keys(self.host.keys)
        option = self._option_here()
        first = self.here(option) if option else Item("Move the cursor to a lit hex", ink=FAINT)
        keyed = [(each, next(keys)) for each in self.others]
        rest = [
            Item(each.label, partial(self.host.answer, each.id), key, details=each.caption.details)
            for each, key in keyed
            if each is not option
        ]
        self.listing = Listing([first, *rest, *self.more(keys)])

    def make_safe(self) -> None:
        if (option := self._option_here()) and (option.caption.unsafe or option.caption.warning):
            self.unmark()

    def point(self, place: str) -> None:
        self.at = place
        self.relist()

    def tap(self, place: str) -> None:
        self.point(place)
        self.choose(0)

    def mark(self, option: str) -> None:
        if place := next((hex for hex, each in self.hexes.items() if each.id == option), self.decision.place):
            self.point(place)
            self.host.look_at(place)

    def marks(self) -> Marks:
        return Marks(lit=dict.fromkeys(self.hexes, ""), chosen=self.decision.place)

    def hints(self) -> list[Hint]:
        return [("left", "pick a hex"), ("accept", "go"), ("back", "cancel")]
