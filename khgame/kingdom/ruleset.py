"""Kingdom of Heaven, as the engine sees it."""

from collections.abc import Iterable, Mapping
from functools import lru_cache
from pathlib import Path
from typing import Any, ClassVar

from khgame.engine.ruleset import Ruleset, Section, Synopsis
from khgame.engine.tagged import Tagged
from khgame.kingdom import briefing, events, invariants, loading, special, viewing
from khgame.kingdom.content.bundle import Content
from khgame.kingdom.content.cards import Condition, Effect
from khgame.kingdom.content.hooks import Special
from khgame.kingdom.content.terms import SIDES
from khgame.kingdom.entries import KingdomEntry
from khgame.kingdom.judgement.counsel import Counsel
from khgame.kingdom.rules.setup import set_up
from khgame.kingdom.rules.steps import Automatic, Question
from khgame.kingdom.state import KingdomState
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
            return _shipped_content(self, path, tuple((name, str(value)) for name, value in options.items()))
        return loading.read_content(self.converter, path, options)

    def content_problems(self, content: Content) -> Iterable[str]:
        return loading.problems(content)

    def seats(self, content: Content) -> tuple[str, ...]:
        return SIDES

    def start(self, content: Content, key: str) -> KingdomState:
        return set_up(content, key)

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


# The files that come with khgame do not change while it runs; a user's own are read afresh each time.
_shipped_files = lru_cache(maxsize=1)(loading.scenario_files)


@lru_cache(maxsize=32)
def _shipped_content(rules: Kingdom, path: Path, options: tuple[tuple[str, str], ...]) -> Content:
    return loading.read_content(rules.converter, path, dict(options))
