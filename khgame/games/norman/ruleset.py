"""The `Ruleset` of Norman Conquests."""

from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from functools import cached_property
from typing import Any, ClassVar

from khgame.engine.decision import Decision
from khgame.engine.editing import Edit
from khgame.engine.frozen import evolve
from khgame.engine.loading.document import in_order
from khgame.engine.loading.source import Source
from khgame.engine.match_settings import StandingOrder
from khgame.engine.policy import Policy
from khgame.engine.ruleset import Ruleset, Section, Synopsis
from khgame.engine.saving import snapshot
from khgame.engine.stats import GameStats, StatTable
from khgame.engine.tagged import Tagged
from khgame.engine.trials import Part, locate
from khgame.engine.view import View
from khgame.games.norman import GAME, invariants, special
from khgame.games.norman.content.bundle import Content
from khgame.games.norman.content.charts import FACES
from khgame.games.norman.content.hooks import Special
from khgame.games.norman.entries import NormanEntry
from khgame.games.norman.files import checks, loading
from khgame.games.norman.lab import editor, late_starts, stats
from khgame.games.norman.queries import briefing, standing_orders, viewing
from khgame.games.norman.rules.setup import set_up
from khgame.games.norman.rules.steps import Automatic, Question
from khgame.games.norman.state import NormanState
from khgame.games.norman.view import PositionView

# Importing it is what makes the special rules known by name.
__all__ = ["Norman", "special"]


class Norman(Ruleset[Content, NormanState]):
    info = GAME
    analyst = "khgame.games.norman.lab.analysis:NormanAnalysis"
    content_type = Content
    state_type = NormanState
    step_families = (Automatic, Question)
    entry_family = NormanEntry
    families: ClassVar[Mapping[type[Tagged], str]] = {Special: "rule"}
    windows = frozenset({"sway", "seize", "negate"})
    die_faces = FACES
    score_name = "flight points"
    chapter_name = "hour"
    files_page = "docs/norman/battle-files.md"

    @cached_property
    def policy(self) -> Policy[NormanState, Any]:  # type: ignore[override]
        """Imported when first used, since a first frame does not need it."""
        from khgame.games.norman.bot.policy import NormanPolicy

        return NormanPolicy()

    def read(self, path: Source, options: Mapping[str, object]) -> Content:
        return self.read_with(loading.read, path, options)

    def warnings(self, path: Source, options: Mapping[str, object]) -> list[str]:
        from khgame.games.norman.files import lint

        content, document = loading.read_located(self, path, options)
        return in_order(map(document.locate, lint.warnings(content)))

    def parts(self, path: Source, options: Mapping[str, object]) -> list[Part]:
        from khgame.games.norman.files import lint

        content, document = loading.read_located(self, path, options)
        return [locate(part, document.locate) for part in lint.parts(content)]

    def own_data(self) -> dict[str, Any]:
        return loading.own_data()

    def corrections(self, content: Content) -> Sequence[str]:
        return content.scenario.corrections

    def content_problems(self, content: Content) -> Iterable[str]:
        return list(checks.problems(content)) or snapshot.problems(self, content, content.scenario.position)

    def seats(self, content: Content) -> tuple[str, ...]:
        return content.seats

    def start(self, content: Content, key: str) -> NormanState:
        position = content.scenario.position
        return snapshot.opened(self, content, position, key) if position else set_up(content, key)

    def position(self, state: NormanState, seat: str | None) -> PositionView:
        return viewing.position(state, seat)

    def redeal(self, state: NormanState, seat: str | None) -> None:
        viewing.redeal(state, seat)

    def has_secrets(self, state: NormanState, seat: str | None) -> bool:
        return viewing.has_secrets(state, seat)

    def chapter(self, state: NormanState) -> str:
        return f"hour {max(state.hour, 1)}"

    def faults(self, state: NormanState) -> Iterable[str]:
        return invariants.faults(state)

    def synopsis(self, content: Content) -> Synopsis:
        return briefing.synopsis(content)

    def usual_orders(self, seat: str) -> frozenset[StandingOrder]:
        return standing_orders.usual(seat)

    def standing_order(
        self, decision: Decision, orders: Collection[StandingOrder], view: Callable[[], View]
    ) -> str | None:
        if standing_orders.declines(decision, orders, view):
            return self.decline
        return super().standing_order(decision, orders, view)

    def setup(self, content: Content) -> dict[str, Any]:
        return briefing.setup(content)

    def describe_setup(self, content: Content) -> list[Section]:
        return briefing.describe_setup(content)

    def describe_position(self, content: Content, position: PositionView) -> list[Section]:
        return briefing.describe_position(content, position)

    def digest(self, state: NormanState, since: int) -> GameStats:
        return stats.digest(state, since)

    def topics(self, content: Content) -> Sequence[StatTable]:
        return stats.topics(content)

    def late_starts(self, content: Content) -> Mapping[str, Callable[[Any], None]]:
        return {"joined": late_starts.join_battle}

    def chapters_ahead(self, state: NormanState) -> Sequence[str]:
        return [f"hour {state.hour + ahead}" for ahead in range(1, min(state.clock, 4))]

    def edits(self, state: NormanState, place: str) -> Sequence[Edit]:
        return editor.edits(state, place)

    def hand_edits(self, state: NormanState) -> Sequence[Edit]:
        return editor.hand_edits(state)

    def as_scenario(self, state: NormanState, title: str) -> str:
        scenario = state.content.scenario
        if "on" in state.content.options.values():
            # The rules that the options have put in force stay so.
            scenario = evolve(
                scenario, options={}, special=tuple(evolve(each, when={}) for each in state.content.special)
            )
        return snapshot.as_scenario(self, state, title, scenario, {})
