"""The list prompt as this game dresses it, and the prompt that picks a hex with the cursor."""

import re
from collections.abc import Collection, Iterator, Sequence
from functools import partial

from attrs import evolve

from khgame.engine.decision import Decision, Option
from khgame.games.norman.view import PositionView
from khgame.tui.kit.listing import Item, Listing
from khgame.tui.kit.marks import Marks
from khgame.tui.kit.panels import Hint
from khgame.tui.kit.text import FAINT, STRONG
from khgame.tui.play.prompt import DecisionPrompt, Prompt, PromptHost, choice_keys, paragraphs

WINDOWS = frozenset({"sway", "seize", "negate"})
_TITLES = {
    "deploy": "SET-UP",
    "swap": "Set-up › SWAP",
    "post-leader": "Set-up › LEADER",
    "plant-standard": "Set-up › STANDARD",
    "activate": "FREE ACTIVATION",
    "continue": "CONTINUATION",
    "sway": "COUNTERS",
    "orders": "MOVE AND FIRE",
    "move": "Unit › MOVE",
    "face": "Unit › Move › FACE",
    "fire": "Unit › Move › FIRE",
    "move-leader": "LEADER",
    "place-leader": "A NEW LEADER",
    "declare": "SHOCK",
    "choose-fight": "Shock › FIGHT",
    "draw-back-to": "Pause › WHERE",
}
#: One key takes the suggestion for these, and for all of the same kind that follow.
_CHORES = frozenset({"retreat", "melt-away"})
ODDS_LEGEND = "Figures are % hurts / % risk.", FAINT
#: Here the map shows both armies whole.
_SURVEYS = frozenset({"deploy", "activate", "continue"})


def with_odds_apart(item: Item) -> Item:
    """The odds that end a label go to the right, as figures alone, so that a list of them can be read down."""
    label, _, odds = item.label.rpartition(": ")
    return evolve(item, label=label, note="/".join([*re.findall(r"\d+", odds), "0"][:2]))


def title(host: PromptHost, decision: Decision) -> str:
    active = host.view.position.active
    own = active and host.view.content.seat_of[active] == decision.seat
    name = _TITLES.get(decision.kind, decision.kind.replace("-", " ").upper())
    return f"{host.view.content.battles[active].name} › {name}" if own else name


class ListPrompt(DecisionPrompt):
    scope: str | None = "march"

    def __init__(self, host: PromptHost, decision: Decision) -> None:
        self.position: PositionView = host.view.position
        super().__init__(host, decision, title(host, decision))
        self.frame()
        if decision.suggestion and not self.chore():
            self.mark(decision.suggestion)

    def frame(self) -> None:
        """Bring what the question is about into sight."""
        places = [item.place for item in self.listing.items if item.place and item.run]
        first = self.decision.place or next(iter(places), None)
        if self.decision.kind in _SURVEYS:
            places = [unit.hex for unit in self.position.units.values() if unit.hex and unit.status != "retired"]
        if first:
            self.host.look_at(*places, first)

    @property
    def marked_option(self) -> str:
        """Its id, or "" if what is marked is no option."""
        index = -1 if self.listing.index is None else self.listing.index - self._first
        return self._options[index].id if 0 <= index < len(self._options) else ""

    def shortcut(self, option: str) -> str | None:
        return {"pass": "no", "done": "stop"}.get(option)

    def chore(self) -> Collection[str]:
        return (self.decision.kind,) if self.decision.kind in _CHORES else ()

    def marks(self) -> Marks:
        return evolve(super().marks(), chosen=self.decision.place)


class DeployPrompt(ListPrompt):
    """Swaps are made on the map, so that the list stays short."""

    def item(self, option: Option, keys: Iterator[str]) -> Item:
        if option.id.startswith("swap:"):
            return evolve(super().item(option, iter([""])), ink=FAINT)
        item = super().item(option, keys)
        return (
            evolve(item, details=("To swap two units of a line, put the cursor on one.",))
            if option.id == "done"
            else item
        )

    def point(self, place: str) -> None:
        here = [index for index, item in enumerate(self.listing.items) if item.place == place]
        self.listing.index = here[-1] if here else 0

    def marks(self) -> Marks:
        return Marks()


class HexPrompt(Prompt):
    """Many hexes are on offer. They are lit, and the first choice is always the one under the cursor."""

    scope = "march"

    def __init__(self, host: PromptHost, decision: Decision) -> None:
        self.decision = decision
        self.hexes = {id[3:]: option for option in decision.options if (id := option.id).startswith("to:")}
        self.others = [option for option in decision.options if not option.id.startswith("to:")]
        super().__init__(host, title(host, decision), [(decision.prompt, STRONG), *paragraphs(decision.details)])
        self.at = decision.place or next(iter(self.hexes))
        self.relist()

    def more(self, keys: Iterator[str]) -> Sequence[Item]:
        return ()

    def here(self, option: Option) -> Item:
        caption = option.caption
        return Item(caption.label, partial(self.host.answer, option.id), details=caption.details)

    def relist(self) -> None:
        keys = choice_keys(self.host.keys)
        option = self.hexes.get(self.at) or next((each for each in self.others if each.caption.place == self.at), None)
        first = self.here(option) if option else Item("Move the cursor to a lit hex", ink=FAINT)
        keyed = [(each, next(keys)) for each in self.others]
        rest = [
            Item(each.label, partial(self.host.answer, each.id), key, details=each.caption.details)
            for each, key in keyed
            if each is not option
        ]
        self.listing = Listing([first, *rest, *self.more(keys)])

    def point(self, place: str) -> None:
        self.at = place
        self.relist()

    def tap(self, place: str) -> None:
        self.point(place)
        self.choose(0)

    def mark(self, option: str) -> None:
        if place := option[3:] if option.startswith("to:") else self.decision.place:
            self.point(place)
            self.host.look_at(place)

    def marks(self) -> Marks:
        return Marks(lit=dict.fromkeys(self.hexes, ""), chosen=self.decision.place)

    def hints(self) -> list[Hint]:
        return [("left", "pick a hex"), ("accept", "go"), ("back", "cancel")]
