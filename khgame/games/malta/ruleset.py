"""The `Ruleset` of Knights of Justice."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import cached_property
from typing import Any

from khgame.engine.editing import Edit
from khgame.engine.loading.source import Source
from khgame.engine.match_settings import StandingOrder
from khgame.engine.policy import Policy
from khgame.engine.ruleset import Ruleset, Section, Synopsis
from khgame.engine.saving import snapshot
from khgame.engine.stats import GameStats, StatTable
from khgame.games.malta import GAME, invariants
from khgame.games.malta.content.bundle import Content
from khgame.games.malta.content.terms import MUSLIM, SEATS
from khgame.games.malta.entries import MaltaEntry
from khgame.games.malta.files import checks, loading
from khgame.games.malta.lab import editor, late_starts, stats
from khgame.games.malta.queries import briefing, viewing
from khgame.games.malta.rules import sequence
from khgame.games.malta.rules.steps import Automatic, Question
from khgame.games.malta.state import MaltaState
from khgame.games.malta.view import PositionView


class Malta(Ruleset[Content, MaltaState]):
    info = GAME
    analyst = "khgame.games.malta.lab.analysis:MaltaAnalysis"
    content_type = Content
    state_type = MaltaState
    step_families = (Automatic, Question)
    entry_family = MaltaEntry
    score_name = "steps"
    chapter_name = "week"
    files_page = "docs/malta/siege-files.md"
    opening_orders = (
        StandingOrder(MUSLIM, "rebuild"),
        *(StandingOrder(seat, kind) for seat in SEATS for kind in ("lose", "retreat", "advance")),
    )

    @cached_property
    def policy(self) -> Policy[MaltaState, Any]:  # type: ignore[override]
        """Imported when first used, since a first frame does not need it."""
        from khgame.games.malta.bot.policy import MaltaPolicy

        return MaltaPolicy()

    def read(self, path: Source, options: Mapping[str, object]) -> Content:
        return self.read_with(loading.read, path, options)

    def own_data(self) -> dict[str, Any]:
        return loading.underlay()

    def corrections(self, content: Content) -> Sequence[str]:
        return content.scenario.corrections

    def content_problems(self, content: Content) -> Iterable[str]:
        return list(checks.problems(content)) or snapshot.problems(self, content, content.scenario.position)

    def seats(self, content: Content) -> tuple[str, ...]:
        return SEATS

    def start(self, content: Content, key: str) -> MaltaState:
        position = content.scenario.position
        return snapshot.opened(self, content, position, key) if position else sequence.set_up(content, key)

    def position(self, state: MaltaState, seat: str | None) -> PositionView:
        return viewing.position(state)

    def redeal(self, state: MaltaState, seat: str | None) -> None:
        """Nothing is hidden."""

    def has_secrets(self, state: MaltaState, seat: str | None) -> bool:
        return False

    def chapter(self, state: MaltaState) -> str:
        return f"week {state.week}"

    def faults(self, state: MaltaState) -> Iterable[str]:
        return invariants.faults(state)

    def synopsis(self, content: Content) -> Synopsis:
        return briefing.synopsis(content)

    def usual_orders(self, seat: str) -> frozenset[StandingOrder]:
        return frozenset(order for order in self.opening_orders if order.seat == seat)

    def setup(self, content: Content) -> dict[str, Any]:
        return briefing.setup(content)

    def describe_setup(self, content: Content) -> list[Section]:
        return briefing.describe_setup(content)

    def describe_position(self, content: Content, position: PositionView) -> list[Section]:
        return briefing.describe_position(content, position)

    def digest(self, state: MaltaState, since: int) -> GameStats:
        return stats.digest(state, since)

    def topics(self, content: Content) -> Sequence[StatTable]:
        return stats.topics(content)

    def late_starts(self, content: Content) -> Mapping[str, Callable[[Any], None]]:
        return late_starts.STARTS

    def chapters_ahead(self, state: MaltaState) -> Sequence[str]:
        return [f"week {state.week + ahead + 1}" for ahead in range(sequence.weeks_left(state))]

    def edits(self, state: MaltaState, place: str) -> Sequence[Edit]:
        return editor.edits(state, place)

    def as_scenario(self, state: MaltaState, title: str) -> str:
        return snapshot.as_scenario(self, state, title, state.content.scenario, {})
