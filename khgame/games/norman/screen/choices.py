"""The base of a battle's list prompts, in which a capital is a unit and a digit is a Battle or an order."""

from collections.abc import Collection, Iterable, Iterator, Sequence

from attrs import evolve

from khgame.engine.decision import Decision, Option
from khgame.engine.odds import Odds
from khgame.games.norman import words
from khgame.games.norman.content.bundle import Content
from khgame.games.norman.screen import keys
from khgame.games.norman.view import RISK_IN_ALL, PositionView
from khgame.tui.kit.listing import Item
from khgame.tui.kit.marks import Marks
from khgame.tui.kit.text import FAINT, Ink
from khgame.tui.play.prompt import DIGITS, DecisionPrompt, PromptHost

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
_SHAKEN = "disordered", "retired"


def odds_legend(position: PositionView, named: Iterable[str]) -> list[tuple[str, Ink]]:
    """What heads a list of attacks that names these units."""
    statuses = {position.units[id].status for id in named}
    lines = ["Figures are % hurts / % risk."] * bool(statuses)
    lines += ["Small letters: disordered."] * (not statuses.isdisjoint(_SHAKEN))
    return [(line, FAINT) for line in lines]


def figures(hurts: float, risk: float) -> str:
    """Odds for the right of a list, so that they can be read down it."""
    return "/".join(words.percent(each).removesuffix("%") for each in (hurts, risk))


def _hurts_and_risk(odds: Odds) -> tuple[float, float]:
    return odds.chances["hurts"], odds.chances.get(RISK_IN_ALL, odds.chances["risk"])


def option_figures(option: Option) -> str:
    return "".join(figures(*_hurts_and_risk(odds)) for odds in option.caption.odds[:1])


def edge(option: Option) -> float:
    """How much likelier it is to hurt the enemy than to disorder oneself."""
    return sum(hurts - risk for hurts, risk in map(_hurts_and_risk, option.caption.odds[:1]))


def short_name(content: Content, position: PositionView, id: str, lettered: bool = False) -> str:
    """Such as "PK 3", or "PK 3 (h)" with its Battle's letter. As on the map, small letters are for disorder."""
    unit = position.units[id]
    letter = f" ({content.battles[unit.battle].letter})" * lettered
    code = content.charts.kinds[unit.kind].code
    return f"{code.lower() if unit.status in _SHAKEN else code} {content.pieces[id].number}{letter}"


def title(host: PromptHost, decision: Decision) -> str:
    active = host.view.position.active
    own = active and host.view.content.seat_of[active] == decision.seat
    name = _TITLES.get(decision.kind, decision.kind.replace("-", " ").upper())
    return f"{host.view.content.battles[active].name} › {name}" if own else name


class ListPrompt(DecisionPrompt):
    scope: str | None = "march"

    def __init__(self, host: PromptHost, decision: Decision) -> None:
        self.host, self.decision = host, decision
        self.position: PositionView = host.view.position
        self.content: Content = host.view.content
        self._occupants = {unit.hex: id for id, unit in self.position.units.items() if unit.hex}
        self._digits = dict(zip(self.numbered(), DIGITS, strict=False))
        #: The keys that mark a choice and leave it to Enter.
        self._marking = set(host.keys.jumps)
        self._last_key = ""
        super().__init__(host, decision, title(host, decision))
        if not self.chore():
            safe = (each for each in self.defaults() if not (each.caption.unsafe or each.caption.warning))
            self.listing.index = next(map(self._options.index, safe), None)
        self.frame()

    def numbered(self) -> Sequence[str]:
        """The options that have the digits, in order, whether or not each is on offer now."""
        seat, verb = self.decision.seat, "wall" if self.decision.kind == "form-walls" else "battle"
        if self.decision.kind not in ("activate", "continue", "form-walls"):
            return [each.id for each in self.decision.options if not (self.unit_of(each) or self.shortcut(each.id))]
        fixed = [*keys.battles(self.content, seat, verb), *keys.standards(self.content, seat)]
        return [*fixed, *(id for id in self.decision.ids if id not in fixed and not self.shortcut(id))]

    def unit_of(self, option: Option) -> str | None:
        """The unit that an option is about, by its id or its hex."""
        named = (each if each in self.position.units else self._occupants.get(each) for each in option.arguments)
        return next(filter(None, named), None)

    def key(self, option: Option) -> str:
        unit = self.unit_of(option)
        return self._digits.get(option.id) or (keys.capital(self.content, self.host.keys, unit) if unit else "")

    def shortcut(self, option: str) -> str | None:
        return {"pass": "no", "done": "stop"}.get(option)

    def item(self, option: Option, keys: Iterator[str]) -> Item:
        return super().item(option, iter([self.key(option)]))

    def defaults(self) -> Sequence[Option]:
        """What Enter may take at first, the best first."""
        return sorted(self._options, key=lambda option: option.id != self.decision.suggestion)

    def chore(self) -> Collection[str]:
        return (self.decision.kind,) if self.decision.kind in _CHORES else ()

    def pick(self, key: str) -> bool:
        """A key that marks goes on, when it is pressed again, to the next choice that has it."""
        having = [index for index, item in enumerate(self.listing.items) if item.key == key and item.run]
        again, self._last_key = key == self._last_key, key
        if key not in self._marking:
            return super().pick(key)
        if not having:
            # The Enter that follows was meant for that unit, and must not take something else.
            self.unmark()
            self.host.say(self._why_not(key))
            return True
        self.mark_index(next((index for index in having if again and index > (self.listing.index or 0)), having[0]))
        return True

    def _why_not(self, key: str) -> str:
        for refusal in self.decision.refusals:
            if (unit := self._occupants.get(refusal.place or "")) and keys.capital(
                self.content, self.host.keys, unit
            ) == key:
                return f"{self.position.units[unit].name}: {refusal.reason}"
        return f"{key} has no choice here now." + " Is Caps Lock on?" * key.isalpha()

    def frame(self) -> None:
        """Bring what the question is about into sight. A choice of Battle leaves the map on what has just happened."""
        places = [item.place for item in self.listing.items if item.place and item.run]
        marked = self.listing.marked
        first = self.decision.place or (marked and marked.place)
        if first and self.decision.kind not in ("activate", "continue"):
            self.host.look_at(*places, first)

    @property
    def marked_option(self) -> Option | None:
        index = -1 if self.listing.index is None else self.listing.index - self._first
        return self._options[index] if 0 <= index < len(self._options) else None

    def marks(self) -> Marks:
        return evolve(super().marks(), chosen=self.decision.place)
