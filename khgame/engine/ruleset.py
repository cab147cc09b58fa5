"""What a game gives the engine."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from functools import cached_property, lru_cache
from pathlib import Path
from pkgutil import resolve_name
from typing import TYPE_CHECKING, Any, ClassVar, Generic, TypeVar

from cattrs import Converter

from khgame.engine.campaign import Episode, Member, Standing
from khgame.engine.decision import Decision
from khgame.engine.editing import Edit
from khgame.engine.errors import DataError, unknown
from khgame.engine.frozen import frozen
from khgame.engine.game_info import GameInfo
from khgame.engine.loading import strict
from khgame.engine.loading.names import simplified
from khgame.engine.loading.source import Source
from khgame.engine.log import Entry, Remark
from khgame.engine.match_settings import StandingOrder
from khgame.engine.policy import DefaultPolicy, Policy
from khgame.engine.state import State
from khgame.engine.stats import GameStats, MapOutline, StatTable
from khgame.engine.steps import Step
from khgame.engine.tagged import Tagged, members
from khgame.engine.trials import Part
from khgame.engine.view import View, plain

if TYPE_CHECKING:
    from khgame.engine.analysis import Analysis

C = TypeVar("C")
S = TypeVar("S", bound=State)


@frozen
class Setting:
    """An optional rule that `options={name: value}` sets."""

    label: str
    about: str
    values: tuple[str, ...] = ("off", "on")
    default: str = "off"
    #: The players may bid for this value: whoever bids the earliest of `values` takes this seat.
    bid_for: str | None = None
    #: The setting matters only while these others have these values.
    when: Mapping[str, str] | None = None


_SWITCH = {"true": "on", "yes": "on", "1": "on", "false": "off", "no": "off", "0": "off"}


def settle_options(settings: Mapping[str, Setting], given: Mapping[str, object]) -> dict[str, str]:
    """The value of every setting. True, "yes" and 1 all mean "on"."""
    values = {name: setting.default for name, setting in settings.items()}
    for name, value in given.items():
        if name not in settings:
            raise DataError(unknown("option", name, settings))
        text, allowed = str(value).strip().lower(), settings[name].values
        values[name] = next((each for each in allowed if each.lower() == text), _SWITCH.get(text, text))
        if values[name] not in allowed:
            raise DataError(f"option {name}: {unknown('value', value, allowed)}")
    return values


@frozen
class Section:
    """A titled run of plain paragraphs."""

    title: str
    paragraphs: tuple[str, ...]


@frozen
class Synopsis:
    """What a menu says of a scenario."""

    id: str
    game: str
    title: str
    period: str
    length: str
    background: str
    #: Who fights for each seat.
    sides: Mapping[str, str]
    settings: Mapping[str, Setting]

    def applying(self, values: Mapping[str, str]) -> dict[str, Setting]:
        """The settings that matter while the options have these values."""
        return {name: each for name, each in self.settings.items() if (each.when or {}).items() <= values.items()}

    @property
    def heading(self) -> str:
        """The title, after the id unless that is only the title over again."""
        return (
            self.title
            if simplified(self.id) in simplified(self.title) and len(self.id) > 1
            else f"{self.id}. {self.title}"
        )


class Ruleset(ABC, Generic[C, S]):
    """One game: its frozen content `C`, and its state `S`."""

    info: ClassVar[GameInfo]
    content_type: type[C]
    state_type: type[S]
    policy: Policy[S, Any] = DefaultPolicy()
    #: The bases of the game's own steps and log entries.
    step_families: ClassVar[tuple[type[Any], ...]]
    entry_family: ClassVar[type[Entry]]
    #: Any other tagged families in its files, each with the key that holds the tag.
    families: ClassVar[Mapping[type[Tagged], str]] = {}
    #: Where a review finds the game's own `Analysis`, as "package.module:Name".
    analyst: ClassVar[str] = "khgame.engine.analysis:Analysis"
    die_faces: ClassVar[range] = range(1, 7)
    #: What a digest's scores and a game's chapters are called.
    score_name: ClassVar[str] = "VP"
    chapter_name: ClassVar[str] = "year"

    #: The kinds of private decision that open whatever a hand holds, so that they can be declined in public.
    windows: ClassVar[frozenset[str]] = frozenset()
    #: The option that declines one.
    decline: ClassVar[str] = "pass"
    #: The standing orders that a new game begins with.
    opening_orders: ClassVar[tuple[StandingOrder, ...]] = ()
    #: The page of the docs that explains its scenario files, to which a copy of one points.
    files_page: ClassVar[str] = ""

    @property
    def id(self) -> str:
        return self.info.id

    @property
    def title(self) -> str:
        return self.info.title

    def scenarios(self) -> Mapping[str, Path]:
        return self.info.scenarios

    def examples(self) -> Mapping[str, Path]:
        return self.info.examples

    @cached_property
    def analysis(self) -> "Analysis[S]":
        found: Analysis[S] = resolve_name(self.analyst)()
        return found

    @cached_property
    def steps(self) -> dict[str, type[Any]]:
        return {tag: cls for family in self.step_families for tag, cls in members(family).items()}

    @cached_property
    def converter(self) -> Converter:
        converter = strict.make_converter()
        strict.add_family(converter, Step, "step", self.steps)
        strict.add_family(converter, Entry, "entry", {Remark.tag: Remark, **members(self.entry_family)})
        for family, key in self.families.items():
            strict.add_family(converter, family, key, members(family))
        return converter

    @abstractmethod
    def read(self, path: Source, options: Mapping[str, object]) -> C:
        """Load a scenario file with all that it stands on. Raises `DataError`."""

    def read_with(
        self, read: Callable[[Any, Source, Mapping[str, object]], C], path: Source, options: Mapping[str, object]
    ) -> C:
        """For a game with one reader for all its files. Those that come with it are read only once."""
        if isinstance(path, Path) and path in self.scenarios().values():
            return read_once(read, self, path, options)
        return read(self, path, options)

    def own_data(self) -> dict[str, Any]:
        """All that the game's scenarios stand on, as an errata file would give it."""
        return {}

    def errata_preamble(self) -> str:
        """What a new errata file has before that."""
        return ""

    def corrections(self, content: C) -> Sequence[str]:
        """What errata have changed, a line for each thing."""
        return ()

    def describe_errata(self, content: C) -> list[Section]:
        lines = tuple(self.corrections(content))
        return [Section("Changed by errata", lines)] if lines else []

    @abstractmethod
    def content_problems(self, content: C) -> Iterable[str]:
        """What is wrong with content that came from a save."""

    @abstractmethod
    def seats(self, content: C) -> tuple[str, ...]: ...

    def is_cooperative(self, content: C) -> bool:
        """Whether all the seats win or lose together."""
        return False

    @abstractmethod
    def start(self, content: C, key: str) -> S:
        """The state before set-up, with the first steps on its stack."""

    @abstractmethod
    def position(self, state: S, seat: str | None) -> Any:
        """All that `seat` may know of the position, as a frozen record."""

    @abstractmethod
    def redeal(self, state: S, seat: str | None) -> None:
        """Replace all that `seat` cannot know. The outcome must not depend on what was there."""

    @abstractmethod
    def has_secrets(self, state: S, seat: str | None) -> bool:
        """Whether `redeal` has more than one way to deal."""

    @abstractmethod
    def chapter(self, state: S) -> str:
        """The part of the game that has been reached, such as the year. Each has a checkpoint in a save."""

    @abstractmethod
    def faults(self, state: S) -> Iterable[str]:
        """The invariants that the state breaks."""

    @abstractmethod
    def synopsis(self, content: C) -> Synopsis: ...

    def setup(self, content: C) -> dict[str, Any]:
        """The scenario before any choice, as JSON data."""
        return {"id": self.synopsis(content).id, **self.converter.unstructure(content)}

    def describe_setup(self, content: C) -> list[Section]:
        about = self.synopsis(content)
        return [Section(about.heading, (about.background, f"Seats: {', '.join(about.sides)}."))]

    def describe_position(self, content: C, position: Any) -> list[Section]:
        """A seat's view of the position in words, for `show` and for a game with no map."""
        facts = plain(position).items()
        return [
            Section(
                "Position", tuple(f"{name.replace('_', ' ').capitalize()}: {_told(value)}" for name, value in facts)
            )
        ]

    def usual_orders(self, seat: str) -> frozenset[StandingOrder]:
        """The standing orders for play by turns, which let the others play on while the seat's player is away."""
        return frozenset()

    def standing_order(
        self, decision: Decision, orders: Collection[StandingOrder], view: Callable[[], View]
    ) -> str | None:
        """The option that the seat's `orders` take for it. `view` is a spectator's, so no order gives a hand away."""
        if StandingOrder(decision.seat, decision.kind) not in orders:
            return None
        return self.decline if decision.kind in self.windows else decision.suggestion or decision.ids[0]

    def moments(self, state: S, choice: str, after: S) -> Sequence[S]:
        """For a replay: positions worth showing that a choice passes through, if it still leads to `after`."""
        return ()

    def is_decided(self, state: S) -> bool:
        """Whether the winner is known, though questions remain. To resign then is to give their usual answers."""
        return False

    # For a game with a campaign.

    def first_episode(self) -> Episode:
        raise NotImplementedError

    def next_episode(self, state: S) -> Episode | None:
        """What follows a game that is over."""
        return None

    def campaign_standing(self, state: S) -> Standing | None:
        return None

    def in_campaign(self, content: C, record: Any, members: Mapping[str, Member]) -> C:
        """A scenario's content as part of a campaign, from an episode's `record` and the player of each seat."""
        raise NotImplementedError

    # For the lab. A game can be played without any of these.

    def warnings(self, path: Source, options: Mapping[str, object]) -> list[str]:
        """What is allowed in a sound scenario file, but is unlikely to be meant, each with its line."""
        return []

    def parts(self, path: Source, options: Mapping[str, object]) -> list[Part]:
        """The rules and victories of a scenario file, and those of its cards that did not come with the game."""
        return []

    def annotated(self, text: str) -> str:
        """The text of a scenario file, with comments for somebody about to change it."""
        guide = f"# {self.files_page} explains every key. `khgame check FILE` finds mistakes.\n"
        return guide + text if self.files_page and guide not in text else text

    def digest(self, state: S, since: int) -> GameStats:
        """The facts of a finished game, counted after the first `since` entries of its log."""
        return GameStats(state.result.reason if state.result else "")

    def topics(self, content: C) -> Sequence[StatTable]:
        return ()

    def sketch(self, content: C) -> MapOutline | None:
        return None

    def late_starts(self, content: C) -> Mapping[str, Callable[[Any], None]]:
        """Ways into what random play would seldom reach. Each is shown the game before every decision."""
        return {}

    def chapters_ahead(self, state: S) -> Sequence[str]:
        """The chapters whose first turn is still to come."""
        return ()

    def edits(self, state: S, place: str) -> Sequence[Edit]:
        """The changes that the position editor offers, with its cursor on `place`."""
        return ()

    def hand_edits(self, state: S) -> Sequence[Edit]:
        return ()

    def deck_edits(self, state: S) -> Sequence[Edit]:
        """The ways to settle what will be drawn next."""
        return ()

    def as_scenario(self, state: S, title: str) -> str:
        """The text of a scenario file that starts from this position."""
        raise DataError(f"A position of {self.title} cannot be written as a scenario.")


AnyRuleset = Ruleset[Any, Any]


def _told(value: Any) -> str:
    if isinstance(value, dict):
        value = [f"{name} {_told(item)}" for name, item in value.items()]
    if isinstance(value, list):
        return ", ".join(map(_told, value)) or "none"
    return "none" if value is None else str(value)


def read_once(
    read: Callable[[Any, Any, Mapping[str, str]], C], using: object, path: Source, options: Mapping[str, object]
) -> C:
    """`read(using, path, options)`, kept. For the files that come with khgame, which do not change while it runs."""
    content: C = _kept(read, using, path, tuple((name, str(value)) for name, value in options.items()))
    return content


@lru_cache(maxsize=64)
def _kept(read: Callable[..., Any], using: object, path: Source, options: tuple[tuple[str, str], ...]) -> Any:
    return read(using, path, dict(options))
