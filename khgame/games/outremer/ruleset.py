"""The `Ruleset` of Outremer."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import cached_property
from typing import Any

from khgame.engine.campaign import Episode, Member, Standing
from khgame.engine.editing import Edit
from khgame.engine.loading.source import Source
from khgame.engine.match_settings import StandingOrder
from khgame.engine.policy import Policy
from khgame.engine.ruleset import Ruleset, Section, Synopsis
from khgame.engine.saving import snapshot
from khgame.engine.stats import GameStats, MapOutline, StatTable
from khgame.engine.trials import Part, locate
from khgame.games.outremer import GAME, invariants
from khgame.games.outremer.content.bundle import Content
from khgame.games.outremer.entries import OutremerEntry
from khgame.games.outremer.files import checks, loading
from khgame.games.outremer.lab import editor, late_starts, stats
from khgame.games.outremer.queries import briefing, campaign, viewing
from khgame.games.outremer.rules import secrets, setup
from khgame.games.outremer.rules.steps import Automatic, Question
from khgame.games.outremer.state import OutremerState
from khgame.games.outremer.view import PositionView


class Outremer(Ruleset[Content, OutremerState]):
    info = GAME
    analyst = "khgame.games.outremer.lab.analysis:OutremerAnalysis"
    content_type = Content
    state_type = OutremerState
    step_families = (Automatic, Question)
    entry_family = OutremerEntry
    score_name = "influence"
    chapter_name = "round"
    files_page = "docs/outremer/chapter-files.md"

    @cached_property
    def policy(self) -> Policy[OutremerState, Any]:  # type: ignore[override]
        """Imported when first used, since a first frame does not need it."""
        from khgame.games.outremer.bot.policy import OutremerPolicy

        return OutremerPolicy()

    def read(self, path: Source, options: Mapping[str, object]) -> Content:
        return loading.with_options(self.read_with(loading.read, path, {}), options)

    def parts(self, path: Source, options: Mapping[str, object]) -> list[Part]:
        from khgame.games.outremer.files import trials

        content, document = loading.read_located(self, path)
        usual = self.read(self.scenarios()[self.info.campaign or ""], {}).scenario
        return [locate(part, document.locate) for part in trials.parts(loading.with_options(content, options), usual)]

    def own_data(self) -> dict[str, Any]:
        return loading.underlay()

    def corrections(self, content: Content) -> Sequence[str]:
        return content.scenario.corrections

    def content_problems(self, content: Content) -> Iterable[str]:
        return list(checks.problems(content)) or snapshot.problems(self, content, content.scenario.position)

    def seats(self, content: Content) -> tuple[str, ...]:
        return content.seats

    def is_cooperative(self, content: Content) -> bool:
        return content.cooperative

    def start(self, content: Content, key: str) -> OutremerState:
        position = content.scenario.position
        return snapshot.opened(self, content, position, key) if position else setup.set_up(content, key)

    def position(self, state: OutremerState, seat: str | None) -> PositionView:
        return viewing.position(state, seat)

    def redeal(self, state: OutremerState, seat: str | None) -> None:
        secrets.redeal(state, seat)

    def has_secrets(self, state: OutremerState, seat: str | None) -> bool:
        return secrets.has_secrets(state, seat)

    def chapter(self, state: OutremerState) -> str:
        return f"round {state.round}" if state.round else "set-up"

    def faults(self, state: OutremerState) -> Iterable[str]:
        return invariants.faults(state)

    def synopsis(self, content: Content) -> Synopsis:
        return briefing.synopsis(content)

    def usual_orders(self, seat: str) -> frozenset[StandingOrder]:
        return frozenset(StandingOrder(seat, kind) for kind in ("pay", "place-units", "lose-units"))

    def setup(self, content: Content) -> dict[str, Any]:
        return briefing.setup(content, self.converter.unstructure(content))

    def describe_setup(self, content: Content) -> list[Section]:
        return briefing.describe_setup(content)

    def describe_position(self, content: Content, position: PositionView) -> list[Section]:
        return briefing.describe_position(content, position)

    def is_decided(self, state: OutremerState) -> bool:
        return bool(state.scores)

    def first_episode(self) -> Episode:
        return campaign.first(self.info.campaign or "")

    def next_episode(self, state: OutremerState) -> Episode | None:
        return campaign.following(state)

    def campaign_standing(self, state: OutremerState) -> Standing | None:
        return campaign.standing(state)

    def in_campaign(self, content: Content, record: Any, members: Mapping[str, Member]) -> Content:
        return campaign.seated(content, record, members)

    def digest(self, state: OutremerState, since: int) -> GameStats:
        return stats.digest(state, since)

    def topics(self, content: Content) -> Sequence[StatTable]:
        return stats.topics(content)

    def sketch(self, content: Content) -> MapOutline:
        return stats.sketch(content)

    def late_starts(self, content: Content) -> Mapping[str, Callable[[Any], None]]:
        return late_starts.STARTS

    def chapters_ahead(self, state: OutremerState) -> Sequence[str]:
        return (
            [] if state.endings else [f"round {each + 1}" for each in range(state.round, state.content.numbers.rounds)]
        )

    def edits(self, state: OutremerState, place: str) -> Sequence[Edit]:
        return editor.edits(state, place)

    def hand_edits(self, state: OutremerState) -> Sequence[Edit]:
        return editor.hand_edits(state)

    def as_scenario(self, state: OutremerState, title: str) -> str:
        settled = {"states": ",".join(state.content.seats), "terrain": "on" if state.content.terrain else "off"}
        return snapshot.as_scenario(self, state, title, state.content.scenario, settled)

    def deck_edits(self, state: OutremerState) -> Sequence[Edit]:
        return editor.deck_edits(state)
