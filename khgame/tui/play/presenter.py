"""What a game tells the screen about itself. With the defaults alone, any game can be played from lists and words."""

from collections import ChainMap
from collections.abc import Callable, Collection, Mapping, Sequence
from functools import cached_property, partial
from pkgutil import resolve_name
from typing import Any, ClassVar

from khgame.engine.decision import Decision
from khgame.engine.frozen import frozen
from khgame.engine.game import Game
from khgame.engine.log import Line
from khgame.engine.match_settings import StandingOrder
from khgame.engine.record.replay import Replay
from khgame.engine.ruleset import AnyRuleset
from khgame.engine.view import View
from khgame.games import RULESETS
from khgame.tui.kit.camera import Picture
from khgame.tui.kit.geometry import Size
from khgame.tui.kit.marks import Lens
from khgame.tui.kit.panels import Panel, Reader
from khgame.tui.kit.text import FAINT, HEADING, Ink, Row, Span, on, sections, spread, width_of
from khgame.tui.kit.theme import SEAT_COLOURS, Theme
from khgame.tui.play import log_rows
from khgame.tui.play.news import News
from khgame.tui.play.prompt import DecisionPrompt, Prompt, PromptHost

#: Makes the panel that an action opens.
Sheet = Callable[[View, Callable[[], Replay]], Panel]
#: Makes a lens for a seat, from a game that holds no secret.
LensMaker = Callable[[Game, str], Lens]


@frozen
class Board:
    """One of a game's maps. No two of its boards have a place with the same id."""

    title: str
    #: The map close up (True), or as an overview (False).
    picture: Callable[[bool], Picture]
    #: Every name of each place, the usual one first.
    names: Mapping[str, Sequence[str]]
    #: A place in the middle of things, for a picture of the map to centre on.
    centre: str


@frozen
class Pane:
    """Something that is always in sight under the map, such as a hand or a market."""

    #: Its rows for a width and a height, with a title row first.
    rows: Callable[[View, int, int], list[Row]]
    #: How many rows it needs where it lies over the log.
    height: Callable[[View], int]


@frozen
class OrderChoice:
    order: StandingOrder
    label: str
    #: What the order does, such as "always pass".
    meaning: str


def of_view(make: Callable[[View], Panel]) -> Sheet:
    return lambda view, _: make(view)


class Presenter:
    """It is made afresh for each screen. A subclass fills in `boards`, `panes`, `sheets` and `lenses`."""

    #: What a hand holds, such as "card".
    secret: ClassVar[str] = "secret"
    #: The most rows that the panes and the log should take from the map.
    tallest_tray: ClassVar[int] = 12
    #: The sizes of a map that is small enough to show whole. The panes and the log then take only what it leaves.
    map_sizes: ClassVar[tuple[Size, ...]] = ()
    #: How many entries of the log `lines` usually runs into one.
    entries_a_line: ClassVar[int] = 1
    #: Whether `story` is so short that a report keeps every line of it that has any weight.
    brief_story: ClassVar[bool] = False
    #: The kinds of decision that a standing order can answer, each with its label and its meaning.
    standing_orders: ClassVar[Mapping[str, tuple[str, str]]] = {}

    def __init__(self, rules: AnyRuleset, content: Any, theme: Theme) -> None:
        self.rules, self.content, self.theme = rules, content, theme
        self.seats = rules.seats(content)
        self.boards: Sequence[Board] = ()
        self.panes: Sequence[Pane] = ()
        #: Both by the id of the action that shows each: one of the shared ones, or the game's own.
        self.sheets: dict[str, Sheet] = {"scenario": of_view(self._scenario_sheet)}
        self.lenses: dict[str, LensMaker] = {}

    def _scenario_sheet(self, view: View) -> Panel:
        return Reader("Scenario", {"": partial(sections, self.rules.describe_setup(self.content))})

    # Seats.

    def colour(self, seat: str | None) -> str:
        """A seat's family of colours in the palette."""
        return SEAT_COLOURS[self.seats.index(seat) % len(SEAT_COLOURS)] if seat in self.seats else "neutral"

    def ink(self, seat: str | None) -> Ink:
        return Ink(f"{self.colour(seat)}-text") if seat else FAINT

    @cached_property
    def letters(self) -> Mapping[str, str]:
        """A capital for each seat: the first in its name that no earlier seat has."""
        letters: dict[str, str] = {}
        for number, seat in enumerate(self.seats, 1):
            free = (each for each in seat.upper() if each.isalpha() and each not in letters.values())
            letters[seat] = next(free, str(number))
        return letters

    # The map.

    @property
    def names(self) -> Mapping[str, Sequence[str]]:
        return ChainMap(*(board.names for board in self.boards))  # type: ignore[arg-type]

    def follow(self, view: View) -> None:
        """Called with each view before it is shown, by a game whose `boards` come and go."""

    def action_at(self, view: View) -> str | None:
        """Where something is going on, if anywhere."""
        return None

    def focus(self, view: View, seat: str | None) -> str:
        """Where the action is, or failing that where `seat` would want to look."""
        return self.action_at(view) or next((board.centre for board in self.boards), "")

    def landmarks(self, view: View) -> list[tuple[str, str, str]]:
        """(place, label, seat) for each army that is worth pointing to when it is off the screen."""
        return []

    def theatre(self, view: View) -> Collection[str]:
        """The places that a report's map must show. With none, it shows the whole board."""
        return ()

    def map_title(self, view: View) -> Row:
        """What stands over the map in place of its board's title, if anything."""
        return ()

    def legend(self, width: int) -> list[Row]:
        """What the signs on the map mean."""
        return []

    def inspect(self, view: View, place: str, width: int, whole: bool) -> list[Row]:
        return []

    def summary(self, view: View, width: int) -> list[Row]:
        """What stands in the map's place in a game that has none."""
        return sections(self.rules.describe_position(self.content, view.position), width)

    # Around the map.

    def status(self, view: View, width: int, height: int, banner: Row) -> list[Row]:
        """The tracks across the top, with `banner` at the right of the first row."""
        seats = (Span(f"  {seat.title()}{'…' * (seat in view.waiting)}", self.ink(seat)) for seat in self.seats)
        left = (Span(f" {self.rules.title.upper()} ", HEADING), *seats)
        return [(*on(spread(left, (), width - width_of(banner)), "bar"), *banner)]

    def lines(self, view: View, since: int) -> list[Line]:
        """The log after its first `since` entries, as briefly as it can be told."""
        return view.lines(since)

    def story(self, view: View) -> list[Line]:
        """The lines from which a report picks the weightiest."""
        return self.lines(view, 0)

    def recent(self, view: View, since: int) -> int:
        """Where a recap of the log after `since` begins, since it looks only so far back."""
        return max(since, view.logged - log_rows.FURTHEST_BACK * self.entries_a_line)

    def news(self, view: View, since: int) -> News | None:
        """What has happened after the first `since` entries of the log, if it holds a roll or another seat's doing."""
        lines = self.lines(view, since)
        others = view.seat and any(line.seat not in (None, view.seat) for line in lines)
        return News(lines) if others or any(line.details for line in lines) else None

    def news_rows(self, news: News, width: int, height: int) -> list[Row]:
        return log_rows.highlights(news.lines, width, height, self.ink, news.fuller(width), self.letters)

    # Playing.

    def prompt(self, host: PromptHost, decision: Decision) -> Prompt:
        return DecisionPrompt(host, decision, f"{decision.seat.title()} › {decision.kind.replace('-', ' ').upper()}")

    def order_choices(self, seat: str, view: View, given: Collection[StandingOrder]) -> list[OrderChoice]:
        return [OrderChoice(StandingOrder(seat, kind), *words) for kind, words in self.standing_orders.items()]

    def lesson(self, decision: Decision, view: View) -> str | None:
        """What the guide says now, with an action's id in braces for its key. None once it is done."""
        return None

    def closing_word(self, view: View) -> str:
        """What it says once it has no more lessons, or the game is over."""
        return "That was the last lesson. {help} explains any decision."

    def aftermath(self, view: View) -> list[str]:
        """Paragraphs for the result screen, such as a closing story."""
        return []

    def result_sheets(self, view: View) -> dict[str, str]:
        """Which of its own sheets the result screen offers, each with its label."""
        return {}

    def starts_turn(self, option: str) -> bool:
        """Whether an option begins a player's turn, for a replay to stop at."""
        return False

    def worth_watching(self, view: View) -> int | None:
        """How long the log was when the last thing began that went by with no decisions, such as a fight."""
        return None


def presenter_for(game: str, content: Any, theme: Theme) -> Presenter:
    rules = RULESETS[game]
    theme.add_colours(rules.info.colours)
    made: type[Presenter] = resolve_name(rules.info.presenter) if rules.info.presenter else Presenter
    return made(rules, content, theme)
