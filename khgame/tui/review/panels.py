"""The panels of a review: its progress, its chart and turning points, the luck, and what really happened."""

import asyncio
from collections.abc import Callable
from functools import partial

from khgame.engine.errors import KhgameError
from khgame.engine.ruleset import Section
from khgame.engine.view import View
from khgame.games import RULESETS
from khgame.review import wording
from khgame.review.findings import Review, TurningPoint
from khgame.review.history import Story, history
from khgame.review.reviewer import Reviewer
from khgame.tui.kit.listing import Item
from khgame.tui.kit.panels import Hint, Menu, Panel, Reader
from khgame.tui.kit.scene import Scene
from khgame.tui.kit.text import BLANK, FAINT, GOOD, HEADING, TEXT, Row, Span, grid, indented, sections, wrap
from khgame.tui.play.presenter import Presenter
from khgame.tui.review.chart import chart_rows, courses

#: The rows that the chart leaves to the list under it.
_LIST_ROWS = 11


class Progress(Panel):
    """A review being made. `then` is given it, if this is still on the screen."""

    title = "Review"

    def __init__(self, scene: Scene, reviewer: Reviewer, then: Callable[[Review], object]) -> None:
        self._scene, self._reviewer, self._then = scene, reviewer, then
        loop = asyncio.get_running_loop()
        reviewer.on_progress = lambda: loop.call_soon_threadsafe(scene.terminal.redraw)
        loop.run_in_executor(None, reviewer.make).add_done_callback(self._finish)

    def stop(self) -> None:
        self.done = True
        self._reviewer.stop()

    def _finish(self, made: "asyncio.Future[Review]") -> None:
        scene, error = self._scene, made.exception()
        if self.done or self not in scene.panels:
            return
        self.done = True
        scene.panels.remove(self)
        try:
            self._then(made.result())
        except KhgameError as problem:
            scene.fail(problem)
        except Exception:
            if error is None:
                raise
            # Only its kind is told: the message might name a card.
            scene.fail(KhgameError(f"The review broke down ({type(error).__name__}). The game is unharmed."))
        scene.terminal.redraw()

    def rows(self, width: int, height: int) -> list[Row]:
        share, cells = self._reviewer.progress, max(width - 7, 1)
        full = round(share * cells)
        bar = Span(" " + "█" * full, GOOD), Span("░" * (cells - full), FAINT), Span(f" {share:.0%}")
        return [*indented("The marshal is going over the game.", width, TEXT, 1), BLANK, bar]

    def hints(self) -> list[Hint]:
        return [("back", "stop")]


def luck_page(review: Review, width: int) -> list[Row]:
    rows: list[Row] = []
    for seat, luck in review.luck.items():
        rows += wrap(wording.verdict(seat, luck), width, HEADING)
        rows += grid(wording.luck_table(luck), width) if luck.kinds else [BLANK]
    if faces := wording.faces_table(review):
        rows += [*wrap("The faces rolled", width, HEADING), *grid(faces, width)]
    return rows + wrap(wording.LUCK_NOTE, width, FAINT)


def _story(view: View) -> Story | None:
    return history(view.game).scenarios.get(RULESETS[view.game].synopsis(view.content).id)


def aftermath(view: View) -> str:
    story = _story(view)
    return story.aftermath if story else ""


def advice(view: View) -> list[Section]:
    story = _story(view)
    lines = story.advice if story else ()
    found = [
        Section(seat.title(), tuple(each.says for each in lines if each.seat == seat))
        for seat in dict.fromkeys(each.seat for each in lines)
    ]
    return found and [*found, Section("Its grounds", (wording.ADVICE_NOTE,))]


def beside_history(view: View) -> list[Section]:
    """Nothing, unless the game is over and has a history."""
    if view.result is None or not (told := aftermath(view)):
        return []
    return [Section("In this game", (wording.outcome(view.result),)), Section("In history", (told,))]


class ReviewPanel(Menu):
    def __init__(
        self, scene: Scene, review: Review, presenter: Presenter, last: View, go: Callable[[TurningPoint], object]
    ) -> None:
        self._review, self._ink, self._band = review, presenter.ink, 1
        items = [
            Item(wording.heading(each), partial(go, each), str(key), details=tuple(wording.details(each)))
            for key, each in enumerate(review.turning_points, 1)
        ] or [Item(wording.NO_POINTS)]

        def reading(title: str, page: Callable[[int], list[Row]]) -> Callable[[], None]:
            return lambda: scene.open(Reader(title, {"": page}))

        verdicts = tuple(wording.verdict(*each) for each in review.luck.items())
        items.append(Item("Luck, roll by roll", reading("Luck", partial(luck_page, review)), "9", details=verdicts))
        if told := beside_history(last):
            items.append(Item("What really happened", reading("History", partial(sections, told)), "0"))
        items.append(Item("About the chart", details=tuple(filter(None, (wording.CAVEAT, wording.scope(review))))))
        super().__init__("Review: chances of winning", lambda: items, stay=True, wide=True)

    def head(self, width: int) -> list[Row]:
        return chart_rows(self._review, width, self._band, self._ink, self.listing.index)

    def rows(self, width: int, height: int) -> list[Row]:
        self._band = min(max((height - _LIST_ROWS - 2) // (len(courses(self._review)) or 1), 1), 5)
        return super().rows(width, height)
