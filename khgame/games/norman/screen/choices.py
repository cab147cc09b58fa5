"""The list prompt as this game dresses it, and the prompt that picks a hex with the cursor."""

import re
from collections.abc import Collection, Iterator

from attrs import evolve

from khgame.engine.decision import Decision, Option
from khgame.games.norman.view import PositionView
from khgame.tui.hexmap import prompt
from khgame.tui.kit.listing import Item
from khgame.tui.kit.marks import Marks
from khgame.tui.kit.text import FAINT
from khgame.tui.play.prompt import DecisionPrompt, PromptHost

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


class HexPrompt(prompt.HexPrompt):
    def __init__(self, host: PromptHost, decision: Decision) -> None:
        super().__init__(host, decision, title(host, decision))
