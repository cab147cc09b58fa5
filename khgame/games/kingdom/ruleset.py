"""Kingdom of Heaven, as the engine sees it. What a first frame does not need is imported when first used."""

from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from functools import cached_property
from pathlib import Path
from typing import Any, ClassVar

from khgame.engine.decision import Decision
from khgame.engine.editing import Edit
from khgame.engine.loading.document import in_order
from khgame.engine.loading.source import Source
from khgame.engine.match_settings import StandingOrder
from khgame.engine.policy import Policy
from khgame.engine.ruleset import Ruleset, Section, Synopsis, read_once
from khgame.engine.stats import GameStats, MapOutline, StatTable
from khgame.engine.tagged import Tagged
from khgame.engine.trials import Part, locate
from khgame.engine.view import View
from khgame.games.kingdom import GAME, events, invariants, special
from khgame.games.kingdom.content.bundle import Content
from khgame.games.kingdom.content.cards import Condition, Effect
from khgame.games.kingdom.content.hooks import Special
from khgame.games.kingdom.content.terms import SIDES
from khgame.games.kingdom.entries import KingdomEntry
from khgame.games.kingdom.events.changes import Change
from khgame.games.kingdom.files import checks, loading, positions
from khgame.games.kingdom.lab import editor, late_starts, stats
from khgame.games.kingdom.queries import briefing, standing_orders, viewing
from khgame.games.kingdom.rules.setup import set_up
from khgame.games.kingdom.rules.steps import Automatic, Question
from khgame.games.kingdom.state import KingdomState
from khgame.games.kingdom.view import PositionView

# Importing these is what makes their effects and rules known by name.
__all__ = ["Kingdom", "events", "special"]


class Kingdom(Ruleset[Content, KingdomState]):
    info = GAME
    analyst = "khgame.games.kingdom.lab.analysis:KingdomAnalysis"
    content_type = Content
    state_type = KingdomState
    step_families = (Automatic, Question)
    entry_family = KingdomEntry
    windows = standing_orders.WINDOWS
    families: ClassVar[Mapping[type[Tagged], str]] = {
        Effect: "effect",
        Condition: "if",
        Special: "rule",
        Change: "change",
    }

    @cached_property
    def policy(self) -> Policy[KingdomState, Any]:  # type: ignore[override]
        from khgame.games.kingdom.bot.policy import KingdomPolicy

        return KingdomPolicy()

    def read(self, path: Source, options: Mapping[str, object]) -> Content:
        if isinstance(path, Path) and path in GAME.scenarios.values():
            return read_once(loading.read_shipped, self.converter, path, options)
        from khgame.games.kingdom.files import authoring

        return authoring.read(self, path, options)[0]

    def own_data(self) -> dict[str, Any]:
        from khgame.games.kingdom.files import errata

        return errata.own_data()

    def errata_preamble(self) -> str:
        from khgame.games.kingdom.files import errata

        return errata.links(self.converter)

    def corrections(self, content: Content) -> Sequence[str]:
        return content.scenario.corrections

    def content_problems(self, content: Content) -> Iterable[str]:
        return checks.problems(content) or positions.problems(content)

    def seats(self, content: Content) -> tuple[str, ...]:
        return SIDES

    def start(self, content: Content, key: str) -> KingdomState:
        state = set_up(content, key)
        if content.scenario.position is not None:
            positions.lay_out(state, content.scenario.position)
        return state

    def position(self, state: KingdomState, seat: str | None) -> PositionView:
        return viewing.position(state, seat)

    def redeal(self, state: KingdomState, seat: str | None) -> None:
        viewing.redeal(state, seat)

    def has_secrets(self, state: KingdomState, seat: str | None) -> bool:
        return viewing.has_secrets(state, seat)

    def chapter(self, state: KingdomState) -> str:
        return str(state.year)

    def faults(self, state: KingdomState) -> Iterable[str]:
        return invariants.faults(state)

    def synopsis(self, content: Content) -> Synopsis:
        return briefing.synopsis(content)

    def setup(self, content: Content) -> dict[str, Any]:
        return briefing.setup(content)

    def describe_setup(self, content: Content) -> list[Section]:
        return briefing.describe_setup(content)

    def describe_position(self, content: Content, position: PositionView) -> list[Section]:
        return briefing.describe_position(content, position)

    def usual_orders(self, seat: str) -> frozenset[StandingOrder]:
        return standing_orders.usual(seat)

    def standing_order(
        self, decision: Decision, orders: Collection[StandingOrder], view: Callable[[], View]
    ) -> str | None:
        return standing_orders.answer(decision, orders, view)

    def warnings(self, path: Source, options: Mapping[str, object]) -> list[str]:
        from khgame.games.kingdom.files import authoring, lint

        content, document = authoring.read(self, path, options)
        return in_order(document.locate(warning) for warning in lint.warnings(content))

    def parts(self, path: Source, options: Mapping[str, object]) -> list[Part]:
        from khgame.games.kingdom.files import authoring, trials

        content, document = authoring.read(self, path, options)
        return [locate(part, document.locate) for part in trials.parts(self.converter, content)]

    def annotated(self, text: str) -> str:
        from khgame.games.kingdom.files import writing

        return writing.annotated(text)

    def digest(self, state: KingdomState, since: int) -> GameStats:
        return stats.game_stats(state, since)

    def topics(self, content: Content) -> Sequence[StatTable]:
        return stats.stat_tables(content)

    def sketch(self, content: Content) -> MapOutline:
        return stats.map_outline(content.board)

    def late_starts(self, content: Content) -> Mapping[str, late_starts.LateStart]:
        return late_starts.late_starts(content)

    def chapters_ahead(self, state: KingdomState) -> Sequence[str]:
        scenario = state.content.scenario
        begun = state.phase in ("actions", "winter")
        return [str(year) for year in range(state.year + begun, scenario.first_year + scenario.turns)]

    def edits(self, state: KingdomState, place: str) -> Sequence[Edit]:
        return editor.edits(state, place)

    def hand_edits(self, state: KingdomState) -> Sequence[Edit]:
        return editor.hand_edits(state)

    def deck_edits(self, state: KingdomState) -> Sequence[Edit]:
        return editor.deck_edits(state)

    def as_scenario(self, state: KingdomState, title: str) -> str:
        from khgame.games.kingdom.files import writing

        return writing.as_scenario(self, state, title)
