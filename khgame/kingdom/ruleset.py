"""Kingdom of Heaven, as the engine sees it."""

from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache
from pathlib import Path
from typing import Any, ClassVar

from khgame.engine.digest import Digest, Sketch, Topic
from khgame.engine.editing import Edit
from khgame.engine.loading.document import in_order
from khgame.engine.ruleset import Ruleset, Section, Synopsis, read_once
from khgame.engine.tagged import Tagged
from khgame.kingdom import events, invariants, special
from khgame.kingdom.content.bundle import Content
from khgame.kingdom.content.cards import Condition, Effect
from khgame.kingdom.content.hooks import Special
from khgame.kingdom.content.terms import SIDES
from khgame.kingdom.entries import KingdomEntry
from khgame.kingdom.files import authoring, checks, doubts, loading, positions, writing
from khgame.kingdom.judgement.counsel import Counsel
from khgame.kingdom.lab import editor, facts, stagings
from khgame.kingdom.rules.setup import set_up
from khgame.kingdom.rules.steps import Automatic, Question
from khgame.kingdom.state import KingdomState
from khgame.kingdom.survey import briefing, viewing
from khgame.kingdom.table import Table

# Importing these is what makes their effects and rules known by name.
__all__ = ["Kingdom", "events", "special"]


class Kingdom(Ruleset[Content, KingdomState]):
    id = "kingdom"
    title = "Kingdom of Heaven"
    content_type = Content
    state_type = KingdomState
    judgement = Counsel()
    step_families = (Automatic, Question)
    entry_family = KingdomEntry
    families: ClassVar[Mapping[type[Tagged], str]] = {Effect: "effect", Condition: "if", Special: "rule"}

    def scenarios(self) -> Mapping[str, Path]:
        return _shipped_files()

    def read(self, path: Path, options: Mapping[str, object]) -> Content:
        if path in _shipped_files().values():
            return read_once(loading.read_shipped, self.converter, path, options)
        return authoring.read(self, path, options)[0]

    def content_problems(self, content: Content) -> Iterable[str]:
        return checks.problems(content) or positions.problems(content)

    def seats(self, content: Content) -> tuple[str, ...]:
        return SIDES

    def start(self, content: Content, key: str) -> KingdomState:
        state = set_up(content, key)
        if content.scenario.position is not None:
            positions.lay_out(state, content.scenario.position)
        return state

    def table(self, state: KingdomState, seat: str | None) -> Table:
        return viewing.table(state, seat)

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

    def describe_table(self, content: Content, table: Table) -> list[Section]:
        return briefing.describe_table(content, table)

    def examples(self) -> Mapping[str, Path]:
        return loading.example_files()

    def warnings(self, path: Path, options: Mapping[str, object]) -> list[str]:
        content, document = authoring.read(self, path, options)
        return in_order(document.locate(doubt) for doubt in doubts.doubts(content))

    def annotated(self, text: str) -> str:
        return writing.annotated(text)

    def digest(self, state: KingdomState, since: int) -> Digest:
        return facts.digest(state, since)

    def topics(self, content: Content) -> Sequence[Topic]:
        return facts.topics(content)

    def sketch(self, content: Content) -> Sketch:
        return facts.sketch(content.board)

    def stagings(self, content: Content) -> Mapping[str, stagings.Staging]:
        return stagings.stagings(content)

    def chapters_ahead(self, state: KingdomState) -> Sequence[str]:
        scenario = state.content.scenario
        begun = state.phase in ("actions", "winter")
        return [str(year) for year in range(state.year + begun, scenario.first_year + scenario.turns)]

    def edits(self, state: KingdomState, place: str) -> Sequence[Edit]:
        return editor.edits(state, place)

    def hand_edits(self, state: KingdomState) -> Sequence[Edit]:
        return editor.hand_edits(state)

    def as_scenario(self, state: KingdomState, title: str) -> str:
        return writing.as_scenario(self, state, title)


# The files that come with khgame do not change while it runs; a user's own are read afresh each time.
_shipped_files = lru_cache(maxsize=1)(loading.scenario_files)
