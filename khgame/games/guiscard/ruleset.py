"""The `Ruleset` of Guiscard."""

from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from functools import cached_property
from typing import Any

from khgame.engine.decision import Decision
from khgame.engine.editing import Edit
from khgame.engine.loading.source import Source
from khgame.engine.match_settings import StandingOrder
from khgame.engine.policy import Policy
from khgame.engine.ruleset import Ruleset, Section, Synopsis
from khgame.engine.saving import snapshot
from khgame.engine.stats import GameStats, StatTable
from khgame.engine.view import View
from khgame.games.guiscard import GAME, invariants
from khgame.games.guiscard.content.bundle import Content
from khgame.games.guiscard.content.charts import D10
from khgame.games.guiscard.entries import GuiscardEntry
from khgame.games.guiscard.files import checks, loading
from khgame.games.guiscard.lab import editor, late_starts, stats
from khgame.games.guiscard.queries import briefing, standing_orders, viewing
from khgame.games.guiscard.rules import sequence
from khgame.games.guiscard.rules.fight.questions import DRILL
from khgame.games.guiscard.rules.steps import Automatic, Question
from khgame.games.guiscard.state import GuiscardState
from khgame.games.guiscard.view import PositionView


class Guiscard(Ruleset[Content, GuiscardState]):
    info = GAME
    analyst = "khgame.games.guiscard.lab.analysis:GuiscardAnalysis"
    content_type = Content
    state_type = GuiscardState
    step_families = (Automatic, Question)
    entry_family = GuiscardEntry
    die_faces = D10
    score_name = "score"
    chapter_name = "turn"
    files_page = "docs/guiscard/scenario-files.md"

    @cached_property
    def policy(self) -> Policy[GuiscardState, Any]:  # type: ignore[override]
        """Imported when first used, since a first frame does not need it."""
        from khgame.games.guiscard.bot.policy import GuiscardPolicy

        return GuiscardPolicy()

    def read(self, path: Source, options: Mapping[str, object]) -> Content:
        return self.read_with(loading.read, path, options)

    def own_data(self) -> dict[str, Any]:
        return loading.underlay()

    def corrections(self, content: Content) -> Sequence[str]:
        return content.scenario.corrections

    def content_problems(self, content: Content) -> Iterable[str]:
        return list(checks.problems(content)) or snapshot.problems(self, content, content.scenario.position)

    def seats(self, content: Content) -> tuple[str, ...]:
        return content.seats

    def start(self, content: Content, key: str) -> GuiscardState:
        position = content.scenario.position
        return snapshot.opened(self, content, position, key) if position else sequence.set_up(content, key)

    def position(self, state: GuiscardState, seat: str | None) -> PositionView:
        return viewing.position(state)

    def redeal(self, state: GuiscardState, seat: str | None) -> None:
        """Nothing is hidden."""

    def has_secrets(self, state: GuiscardState, seat: str | None) -> bool:
        return False

    def chapter(self, state: GuiscardState) -> str:
        return f"round {max(state.fighting.round, 1)}" if state.content.scenario.skirmish else f"turn {state.turn}"

    def faults(self, state: GuiscardState) -> Iterable[str]:
        return invariants.faults(state)

    def synopsis(self, content: Content) -> Synopsis:
        return briefing.synopsis(content)

    def setup(self, content: Content) -> dict[str, Any]:
        return briefing.setup(content)

    def describe_setup(self, content: Content) -> list[Section]:
        return briefing.conditions(content)

    def describe_position(self, content: Content, position: PositionView) -> list[Section]:
        return briefing.describe_position(content, position)

    def usual_orders(self, seat: str) -> frozenset[StandingOrder]:
        return standing_orders.usual(seat)

    def standing_order(
        self, decision: Decision, orders: Collection[StandingOrder], view: Callable[[], View]
    ) -> str | None:
        if standing_orders.leaves_to_drill(decision, orders, view):
            return DRILL if DRILL in decision.ids else None
        return super().standing_order(decision, orders, view)

    def moments(self, state: GuiscardState, choice: str, after: GuiscardState) -> Sequence[GuiscardState]:
        """Each turn of a fight that ran on drill. One alone is only a turn that was played by hand."""
        state, step = state.clone(), state.stack[-1]
        if not isinstance(step, Question) or choice not in step.options(state):
            return ()
        state.moments = moments = list[GuiscardState]()
        state.answer(step.seat, choice)
        state.advance()
        return moments if len(moments) > 2 and state == after else ()

    def digest(self, state: GuiscardState, since: int) -> GameStats:
        return stats.digest(state, since)

    def topics(self, content: Content) -> Sequence[StatTable]:
        return stats.topics(content)

    def late_starts(self, content: Content) -> Mapping[str, Callable[[Any], None]]:
        return late_starts.starts(content)

    def chapters_ahead(self, state: GuiscardState) -> Sequence[str]:
        campaign = state.content.scenario.campaign
        return [f"turn {turn + 1}" for turn in range(state.turn, campaign.turns if campaign else 0)]

    def edits(self, state: GuiscardState, place: str) -> Sequence[Edit]:
        return editor.edits(state, place)

    def as_scenario(self, state: GuiscardState, title: str) -> str:
        return snapshot.as_scenario(self, state, title, state.content.scenario, {})
