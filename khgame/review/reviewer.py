"""Making a review in other processes, with its progress in sight, and keeping it."""

import json
import os
from collections.abc import Callable, Collection, Iterable, Sequence
from concurrent.futures import BrokenExecutor, CancelledError, as_completed
from contextlib import suppress
from functools import lru_cache
from pathlib import Path
from typing import Any

import cattrs

from khgame.engine.analysis import Analysis
from khgame.engine.errors import KhgameError
from khgame.engine.files import MEGABYTE, read_text, saves_folder, write_text
from khgame.engine.record.replay import Replay
from khgame.engine.saving import saves
from khgame.engine.saving.checksums import checksum
from khgame.engine.version import VERSION
from khgame.games import RULESETS
from khgame.processes import ProcessPool
from khgame.review import turning_points
from khgame.review.chances import weights
from khgame.review.examining import Comparison, compare
from khgame.review.findings import Review
from khgame.review.luck import luck_of
from khgame.review.survey import Stretch, Survey, survey

#: Raise it with any change to how a game is judged or a finding is worded, so that no kept review is used again.
_METHOD = 5
#: Every stretch gets a glance against the captain. The marshal then looks into the likeliest mistakes, and the
#: greatest swings. Each is the bot, and how many trials.
_GLANCE, _LOOK = ("captain", 3), ("marshal", 30)
_SUSPECTS, _SWINGS = 6, 6
#: In a longer game, only so many of the stretches are glanced at: those in which their seats lost most.
_MOST_GLANCES = 200
_MOST_JOBS = 4
#: Of a game that tells a review nothing.
_NOTHING = Review((), (), {}, ())
#: So many reviews are kept, of finished games and of unfinished ones.
_MOST_KEPT = {".review": 10_000, ".interim": 100}
#: How much of the work is done after the survey, and after the glances.
_SURVEYED, _GLANCED = 0.1, 0.4


class Stopped(KhgameError):
    pass


@lru_cache(maxsize=1)
def _opened(text: str) -> Replay:
    return Replay(saves.loads(text, RULESETS))


def _survey(text: str) -> Survey:
    return survey(_opened(text))


def _compare(text: str, wanted: Sequence[tuple[str, int, int]], bot: str, trials: int) -> list[Comparison | None]:
    return [compare(_opened(text), *each, bot, trials) for each in wanted]


class Reviewer:
    """`make` may run on one thread while another reads `progress`, or calls `stop`."""

    def __init__(self, replay: Replay, seats: Sequence[str], folder: Path, jobs: int = 2, niceness: int = 0) -> None:
        """Only the choices of `seats` are looked into. The review is kept in `folder`."""
        self._replay, self._seats = replay, tuple(seats)
        made_with = checksum([VERSION, _METHOD, dict(weights(replay.rules.id)), self._seats])
        self._path = folder / f"{replay.fingerprint()}-{made_with}.{'review' if replay.result else 'interim'}"
        self._pool, self._stopped = ProcessPool(jobs, niceness, fresh=True), False
        #: From 0 to 1.
        self.progress = 0.0
        self.on_progress: Callable[[], object] = lambda: None

    def kept(self) -> Review | None:
        """A file that cannot be read is made again."""
        with suppress(KhgameError, ValueError, cattrs.BaseValidationError, TypeError, RecursionError):
            return cattrs.structure(json.loads(read_text(self._path, 8 * MEGABYTE, KhgameError)), Review)
        return None

    @property
    def busy(self) -> bool:
        return not self._stopped and self.progress < 1

    def stop(self) -> None:
        self._stopped = True
        self._pool.close()

    def make(self) -> Review:
        if review := self.kept():
            return review
        try:
            silent = type(self._replay.rules.analysis) is Analysis
            review = _NOTHING if silent else self._work(saves.dumps(self._replay.game))
        except (BrokenExecutor, CancelledError, RuntimeError):
            if self._stopped:
                raise Stopped("The review was stopped.") from None
            raise
        finally:
            self.progress = 1
            self._pool.close()
        # It can be made again, so a folder that cannot be written loses only time.
        with suppress(KhgameError, OSError):
            write_text(self._path, json.dumps(cattrs.unstructure(review)))
            alike = sorted(self._path.parent.glob("*" + self._path.suffix), key=os.path.getmtime)
            for old in alike[: -_MOST_KEPT[self._path.suffix]]:
                old.unlink()
        return review

    def _each(self, work: Callable[..., Any], tasks: Iterable[tuple[Any, ...]], until: float) -> list[Any]:
        if self._stopped:
            raise CancelledError
        futures, begun = [self._pool.submit(work, *task) for task in tasks], self.progress
        for done, future in enumerate(as_completed(futures), 1):
            future.result()
            self.progress = begun + (until - begun) * done / len(futures)
            self.on_progress()
        return [future.result() for future in futures]

    def _compared(
        self, text: str, wanted: Sequence[tuple[Stretch, str]], how: tuple[str, int], together: int, until: float
    ) -> list[Comparison | None]:
        spans = [(seat, stretch.choosers[seat], stretch.after.move) for stretch, seat in wanted]
        tasks = ((text, spans[at : at + together], *how) for at in range(0, len(spans), together))
        return [each for batch in self._each(_compare, tasks, until) for each in batch]

    def _work(self, text: str) -> Review:
        found: Survey = self._each(_survey, [(text,)], _SURVEYED)[0]
        turns = [(stretch, seat) for stretch in found.stretches for seat in stretch.choosers if seat in self._seats]
        turns = sorted(turns, key=lambda turn: turn[0].swing(turn[1]))[:_MOST_GLANCES]
        glances = zip(turns, self._compared(text, turns, _GLANCE, 8, _GLANCED), strict=True)
        suspects = sorted(((each.cost, turn) for turn, each in glances if each), key=lambda pair: -pair[0])
        wanted = [turn for cost, turn in suspects[:_SUSPECTS] if cost >= turning_points.LEAST_COST / 2]
        swings = sorted(found.stretches, key=turning_points.size, reverse=True)[:_SWINGS]
        for stretch in swings:
            seats = [seat for seat in stretch.choosers if seat in self._seats]
            # The opener, and whoever gained and lost most by it.
            telling = {*seats[:1], *sorted(seats, key=stretch.swing)[:: max(len(seats) - 1, 1)]}
            wanted += [(stretch, seat) for seat in seats if seat in telling and (stretch, seat) not in wanted]
        looks = list(zip(wanted, self._compared(text, wanted, _LOOK, 1, 1), strict=True))
        examined = [
            (stretch, {seat: look for (each, seat), look in looks if each is stretch and look})
            for stretch in found.stretches
            if stretch in swings or any(each is stretch for each, _ in wanted)
        ]
        points = turning_points.turning_points(self._replay, examined)
        luck = {seat: luck_of(seat, found.throws) for seat in self._replay.seats}
        return Review(found.points, tuple(points), luck, self._seats)


def local_reviewer(replay: Replay, to_post: bool = False, mine: Collection[str] | None = None) -> Reviewer:
    """With every processor, and kept among the saves. One `to_post` looks into no secret that is still a secret."""
    seats = () if to_post and replay.result is None else replay.open_seats(mine)
    return Reviewer(replay, seats, saves_folder() / "reviews", min(os.cpu_count() or 1, _MOST_JOBS))
