"""The prompt: a question and its choices, always in the same corner. Any decision can be played from it."""

from collections import Counter
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from functools import partial
from itertools import chain, repeat
from typing import Protocol

from khgame.engine.decision import Decision, Option
from khgame.engine.game import Game
from khgame.engine.match_settings import StandingOrder
from khgame.engine.view import View
from khgame.match.client import Script
from khgame.tui.kit.actions import Keymap
from khgame.tui.kit.listing import Item, Listing
from khgame.tui.kit.marks import Marks
from khgame.tui.kit.panels import Hint
from khgame.tui.kit.text import BLANK, FAINT, GOOD, STRONG, TEXT, WARNING, Ink, Row, Span, clipped, wrap

Paragraph = tuple[str, Ink]
DIGITS = "123456789"
#: A height at which nothing is left out.
ENDLESS = 10_000


class PromptHost(Protocol):
    """What a prompt may ask of the scene that shows it."""

    keys: Keymap
    #: The game as the seat that is showing sees it.
    view: View

    @property
    def cursor(self) -> str: ...

    def answer(self, *options: str, warning: str | None = None, then: Script | None = None) -> None:
        """Play these in turn, for as long as the same seat is offered them. A warning is confirmed first.

        `then` makes a chore one key: it goes on answering for the seat, even after others have had their say.
        Its view is a spectator's, and it must not look at a private decision's options: its speed would give
        a hand away. Undo takes back all that it played, and ends it.
        """

    def accept_suggestions(self, kinds: Collection[str]) -> None:
        """Play the suggested options for as long as the same seat has a decision of these kinds."""

    def work_out(self, steps: Iterator[object]) -> None:
        """Take one step after each frame, for as long as the question stands, so that slow figures hold up no key."""

    def resample(self) -> Game:
        """A game to try things on, which looks the same to the seat that is asked."""

    def look_at(self, *places: str) -> None:
        """Put the cursor on the last of these, and have them all in sight."""

    def place_name(self, place: str) -> str: ...

    def held_keys(self, decision: Decision) -> dict[str, str]:
        """The key of each option, kept for as long as the seat's own questions are all of this kind."""

    def orders(self, seat: str) -> frozenset[StandingOrder]: ...

    def set_orders(self, seat: str, orders: Iterable[StandingOrder]) -> None: ...

    def say(self, notice: str) -> None: ...


def paragraphs(lines: Sequence[str]) -> list[Paragraph]:
    return [(line, WARNING if line.startswith("!") else FAINT) for line in lines]


class Prompt:
    """The layer of the focus stack between a panel and the map."""

    typing = False
    #: It is answered on the map, so all four arrow keys move the cursor. Otherwise up and down move its mark.
    on_map = False
    #: The scope of keys that it adds, if any.
    scope: str | None = None
    #: It wants the whole column, with no inspector beneath.
    tall = False
    #: It tells what has happened, dice and all.
    recaps = False
    #: Its last rows left out something that there was no room for.
    cut = False

    def __init__(
        self,
        host: PromptHost,
        title: str,
        lead: Sequence[Paragraph],
        items: Sequence[Item] = (),
        index: int | None = 0,
    ) -> None:
        self.host = host
        self.title = title
        self.lead = lead
        self.listing = Listing(items, index)

    def rows(self, width: int, height: int) -> list[Row]:
        whole, count = self._lead_rows(width), len(self.listing.items)
        lead = clipped(whole, height - min(count, max(height // 2, 2)))
        gap = [BLANK] if lead and height - len(lead) > count + 4 else []
        rows = lead + gap + self.listing.rows(width, height - len(lead) - len(gap))
        self.cut = len(lead) < len(whole) or self.listing.cut
        return rows

    def _lead_rows(self, width: int) -> list[Row]:
        return [row for text, ink in self.lead for row in wrap(text, width - 1, ink, (Span(" "),))]

    def in_full(self, width: int) -> list[Row]:
        return [*self._lead_rows(width), BLANK, *Listing(self.listing.items, None, inline=True).rows(width, ENDLESS)]

    def brief(self) -> str:
        """The question and the marked choice in one line, for when the map has the screen."""
        marked = self.listing.marked
        return "  ".join([*(text for text, _ in self.lead[:1]), *([f"► {marked.label}"] if marked else [])])

    def hints(self) -> list[Hint]:
        if len(self.listing.items) < 2:
            return []
        move = ("next", "next") if self.on_map else ("down", "move")
        return [("accept", "choose"), move] if self.listing.marked else [move]

    def marks(self) -> Marks:
        lit: dict[str, str] = {}
        for item in self.listing.items:
            if item.place and item.run:
                lit.setdefault(item.place, item.key if len(item.key) == 1 else "")
        return Marks(lit=lit)

    def about(self, place: str) -> list[str]:
        """What the inspector should add about a place, such as why it cannot be chosen."""
        return [
            f"! {item.label}: {item.details[0]}"
            for item in self.listing.items
            if item.place == place and not item.run and item.details
        ]

    def act(self, action: str) -> bool:
        if action in ("next", "previous", "page_down", "page_up"):
            self.listing.move({"next": 1, "previous": -1, "page_down": 8, "page_up": -8}[action], "page" not in action)
            self._follow_mark()
        elif action == "accept":
            if self.listing.index is not None:
                self.choose(self.listing.index)
            elif self.listing.items:
                self.host.say(f"Press a choice's key, or {self.host.keys.shown('next')} to mark one.")
        else:
            return self._choose_first(lambda item: item.action == action)
        return True

    def pick(self, key: str) -> bool:
        """A capital only marks, so that Caps Lock can make no move."""
        if not key.isupper():
            return self._choose_first(lambda item: item.key == key)
        found = [index for index, item in enumerate(self.listing.items) if item.key == key and item.run]
        if found:
            self.mark_index(found[0])
        return bool(found)

    def by_name(self) -> Sequence[tuple[str, Callable[[], object]]]:
        """What can be marked by typing its name, in order, each with the way to mark it."""
        return ()

    def mark_index(self, index: int) -> None:
        self.listing.index = index
        self._follow_mark()

    def make_safe(self) -> None:
        """Called once the prompt is made, to take the mark off any choice that must not lie under Enter."""

    def _choose_first(self, wanted: Callable[[Item], bool]) -> bool:
        for index, item in enumerate(self.listing.items):
            if item.run and wanted(item):
                self.choose(index)
                return True
        return False

    def choose(self, index: int) -> None:
        if index < len(self.listing.items):
            self.listing.index = index
            item = self.listing.items[index]
            if item.run:
                item.run()
            elif item.details:
                self.host.say(item.details[0])

    def hover(self, index: int) -> None:
        if index < len(self.listing.items):
            self.listing.index = index

    def mark(self, option: str) -> None:
        """Mark the choice that plays an option, for a hint."""

    def unmark(self) -> None:
        self.listing.index = None

    def _follow_mark(self) -> None:
        if self.listing.marked and self.listing.marked.place:
            self.host.look_at(self.listing.marked.place)

    def point(self, place: str) -> None:
        """The cursor has come to a place."""
        marked = self.listing.marked
        if not (marked and marked.place == place):
            here = [index for index, item in enumerate(self.listing.items) if item.place == place and item.run]
            if here:
                self.listing.index = here[0]
            elif marked and marked.place:
                # Otherwise Enter would take a place that the cursor has only passed over.
                self.unmark()

    def glance(self, place: str | None) -> None:
        """The mouse is over a place, or over none."""

    def tap(self, place: str) -> None:
        """A place was clicked: that takes its only choice, or the marked one of several."""
        marked = self.listing.marked
        here = [item for item in self.listing.items if item.place == place and item.run]
        self.point(place)
        if self.listing.index is not None and (len(here) == 1 or marked in here):
            self.choose(self.listing.index)


def choice_keys(keys: Keymap) -> Iterator[str]:
    """Digits, then capitals, then none."""
    return chain(DIGITS, keys.jumps, repeat(""))


class DecisionPrompt(Prompt):
    """Every option of a decision as a list, with its suggestion first and what is not allowed last.

    An option with a name has no key of its own, and is picked by typing that name. Any other keeps its key for as
    long as the list is being answered.
    """

    def __init__(self, host: PromptHost, decision: Decision, title: str) -> None:
        self.host = host
        self.decision = decision
        self._options = self.arranged(decision.options)
        self._names = {option.id: name for option in self._options if (name := self.name(option))}
        held = self.held_keys()
        # Capitals are for names, wherever there are any.
        keys = chain(DIGITS, repeat("")) if self._names else choice_keys(host.keys)
        keys = (key for key in keys if not key or key not in held.values())
        lead = [(decision.prompt, STRONG), *paragraphs(decision.details)]
        items = [
            *(self.item(option, self._keys_for(option, held, keys)) for option in self._options),
            *self.others(keys),
        ]
        self._first = 0
        if kinds := self.chore():
            lead.append((f"Suggested: {self._preview(kinds)}", GOOD))
            accept = partial(host.accept_suggestions, kinds)
            items.insert(0, Item("Accept the suggestion", accept, host.keys.shown("yes"), action="yes"))
            self._first = 1
        super().__init__(host, title, lead, items)

    def held_keys(self) -> dict[str, str]:
        """The key of each option that has one already."""
        return self.host.held_keys(self.decision)

    def _keys_for(self, option: Option, held: dict[str, str], free: Iterator[str]) -> Iterator[str]:
        """Nothing is used up unless `item` takes it."""
        if option.id in self._names:
            yield self._names[option.id][0].upper()
            return
        if not held.get(option.id):
            held[option.id] = next(free)
        yield held[option.id]

    def name(self, option: Option) -> str | None:
        """What to type to mark an option: by default, the name of the place that it is about."""
        caption = option.caption
        name = self.host.place_name(caption.place) if caption.place and not self.shortcut(option.id) else ""
        return name if name[:1].isalpha() and name in caption.label else None

    def by_name(self) -> Sequence[tuple[str, Callable[[], object]]]:
        places = enumerate(self._options, self._first)
        return [(self._names[each.id], partial(self.mark_index, at)) for at, each in places if each.id in self._names]

    def make_safe(self) -> None:
        def safe(index: int) -> bool:
            at = index - self._first
            caption = self._options[at].caption if 0 <= at < len(self._options) else None
            return caption is None or not (caption.unsafe or caption.warning)

        if self.listing.index is not None and not safe(self.listing.index):
            self.listing.index = next(filter(safe, range(self._first + len(self._options))), None)

    def arranged(self, options: Sequence[Option]) -> Sequence[Option]:
        return options

    def shortcut(self, option: str) -> str | None:
        """The action whose key takes an option, in place of a digit."""
        return None

    def item(self, option: Option, keys: Iterator[str]) -> Item:
        caption, action = option.caption, self.shortcut(option.id)
        return Item(
            caption.label,
            partial(self.host.answer, option.id, warning=caption.warning),
            (action and self.host.keys.shown(action)) or next(keys),
            details=(*caption.details, *([f"! {caption.warning}"] if caption.warning else [])),
            place=caption.place,
            ink=TEXT,
            action=action,
        )

    def others(self, keys: Iterator[str]) -> list[Item]:
        """What follows the options in the list."""
        return [
            Item(refusal.label, key="×", details=(refusal.reason,), place=refusal.place, ink=FAINT)
            for refusal in self.decision.refusals
        ]

    def mark(self, option: str) -> None:
        ids = [each.id for each in self._options]
        if option in ids:
            self.mark_index(self._first + ids.index(option))

    def chore(self) -> Collection[str]:
        """The kinds of decision that one key settles with this one. Empty if this is no chore."""
        return () if self.decision.suggestion is None else (self.decision.kind,)

    def _preview(self, kinds: Collection[str]) -> str:
        game = self.host.resample()
        labels: Counter[str] = Counter()
        for option in suggestions(self.decision.seat, kinds, partial(game.decision_for, self.decision.seat)):
            if game.decision and game.decision.sheet is None:
                labels[option.label] += 1
            game.choose(option.id, self.decision.seat)
        return "; ".join(label if count == 1 else f"{label} ×{count}" for label, count in labels.items())


def suggestions(seat: str, kinds: Collection[str], present: Callable[[], Decision | None]) -> Iterator[Option]:
    """The suggested options, while `seat` has a decision of these kinds. Play each before the next."""
    while (decision := present()) and decision.seat == seat and decision.kind in kinds:
        if decision.suggestion is None:
            return
        yield decision.options[decision.ids.index(decision.suggestion)]
