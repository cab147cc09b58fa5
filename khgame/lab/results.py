"""Sums up a batch's games as plain data. The terminal, JSON, CSV and HTML reports are all made from it."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from statistics import fmean
from typing import Any

from attrs import Factory

from khgame.engine.errors import KhgameError
from khgame.engine.frozen import frozen
from khgame.engine.result import Result
from khgame.engine.stats import StatTable
from khgame.lab.batch import interval
from khgame.lab.game_spec import GameOutcome, GameSpec
from khgame.lab.paired import WinChange, mean_interval

Data = dict[str, Any]
#: The chance of calling noise a difference.
SIGNIFICANCE = 0.05


@frozen
class GameRow:
    """All that is kept of one game."""

    seed: int
    decisions: int
    #: None if the game crashed.
    result: Result | None = None
    ending: str = ""
    scores: Mapping[str, float] = Factory(dict)
    error: str | None = None
    failed_seat: str | None = None


class BatchResults:
    def __init__(self, spec: GameSpec) -> None:
        self.spec = spec
        self.rows: list[GameRow] = []
        self._counts: Counter[tuple[str, str, str]] = Counter()
        self._early: Counter[str] = Counter()
        self._scores: dict[str, dict[str, Counter[float]]] = defaultdict(lambda: defaultdict(Counter))

    def add(self, outcome: GameOutcome) -> None:
        if (stats := outcome.stats) is None:
            self.rows.append(
                GameRow(outcome.seed, outcome.decisions, error=outcome.error, failed_seat=outcome.failed_seat)
            )
            return
        final = {seat: [*scores.values()][-1] for seat, scores in stats.scores.items()}
        self.rows.append(GameRow(outcome.seed, outcome.decisions, outcome.result, stats.ending, final))
        self._counts.update(stats.counts)
        self._early.update([stats.ending] * stats.early)
        for seat, scores in stats.scores.items():
            for chapter, score in scores.items():
                self._scores[seat][chapter][score] += 1

    def summary(self) -> Data:
        """Shares and means are over the games that came to an end."""
        spec, rows = self.spec, self.rows
        about = spec.rules.synopsis(spec.content)
        ended = [row.result for row in rows if row.result is not None]
        seats = list(spec.players) if ended else []
        wins = {seat: sum(seat in result.winners for result in ended) for seat in spec.players}
        draws, defeats = sum(result.draw for result in ended), sum(result.defeat for result in ended)

        def bounds(count: int) -> list[float] | None:
            return list(interval(count, len(ended))) if ended else None

        intervals = {seat: bounds(wins[seat]) for seat in seats}
        if ended:
            # Scripts read the draws' interval here too. A seat of that name comes first.
            intervals.setdefault("draws", bounds(draws))
        return {
            "scenario": about.id,
            "title": about.title,
            "heading": about.heading,
            "from_save": spec.from_save,
            "players": dict(spec.players),
            "games": len(rows),
            "wins": wins,
            "draws": draws,
            "defeats": defeats,
            "places": {seat: fmean(result.ranks[seat] for result in ended) for seat in seats},
            "shares": {seat: fmean(result.share(seat) for result in ended) for seat in seats},
            "errors": len(rows) - len(ended),
            "bot_errors": dict(Counter(row.failed_seat for row in rows if row.failed_seat)),
            "decisions": sum(row.decisions for row in rows),
            "intervals": intervals,
            "draws_interval": bounds(draws),
            "defeats_interval": bounds(defeats),
            "endings": dict(Counter(row.ending for row in rows if row.result is not None).most_common()),
            "early_endings": dict(self._early.most_common()),
            "words": {"score": spec.rules.score_name, "chapter": spec.rules.chapter_name},
            "vp": {
                seat: {chapter: _spread(scores) for chapter, scores in chapters.items()}
                for seat, chapters in self._scores.items()
            },
            "tables": {topic.id: self._table(topic, len(ended)) for topic in spec.rules.topics(spec.content)},
            "crashes": [{"seed": row.seed, "error": row.error} for row in rows if row.error is not None],
        }

    def _table(self, topic: StatTable, games: int) -> Data:
        cells: dict[str, dict[str, int]] = {row: {} for row in topic.labels}
        for (id, row, column), count in sorted(self._counts.items()):
            if id == topic.id:
                cells.setdefault(row, {})[column] = count
        # Where a game may count in two columns of a row, the fullest column says how often the row happens.
        weight = {
            row: max(each.values(), default=0) if topic.share else sum(each.values()) for row, each in cells.items()
        }
        return {
            "title": topic.title,
            "share": topic.share,
            "drawn_on": topic.drawn_on,
            "columns": sorted({column for each in cells.values() for column in each}),
            "rows": [
                {
                    "id": row,
                    "label": topic.labels.get(row, row),
                    "weight": weight[row] / max(games, 1),
                    "values": {column: count / games for column, count in cells[row].items()},
                }
                for row in sorted(cells, key=lambda row: -weight[row])
            ],
        }


def _spread(scores: Counter[float]) -> Data:
    """The mean, and the scores within which the middle 80% of games lie."""
    ranked = sorted(scores.elements())
    edge = len(ranked) // 10
    return {"games": len(ranked), "mean": fmean(ranked), "low": ranked[edge], "high": ranked[-1 - edge]}


def check_comparable(specs: Mapping[str, GameSpec], flag: str = "--compare") -> None:
    """`specs` is keyed by what the user called each."""
    if len({spec.game for spec in specs.values()}) > 1:
        games = " and ".join(f"{name} is of {spec.rules.info.title}" for name, spec in specs.items())
        raise KhgameError(f"--compare needs two scenarios of the same game, but {games}")
    if len({frozenset(spec.players) for spec in specs.values()}) > 1:
        seats = "; ".join(f"{name} has {', '.join(spec.players)}" for name, spec in specs.items())
        raise KhgameError(f"{flag} needs two scenarios with the same seats, but {seats}")


def _mean_change(changes: Sequence[float]) -> Data:
    bounds = mean_interval(changes)
    return {"difference": fmean(changes), "interval": bounds and list(bounds)}


def _win_change(changes: Sequence[int], confidence: float) -> Data:
    change = WinChange(changes.count(1), changes.count(-1), len(changes))
    low, high = change.interval(confidence)
    return {
        "difference": change.difference,
        "interval": [low, high] if changes else None,
        "gained": change.gained,
        "lost": change.lost,
        "p": change.p(),
        "more_than_noise": not low <= 0 <= high,
    }


def compare(first: BatchResults, other: BatchResults) -> Data:
    """How `other` differs from `first`, seed by seed."""
    rows = list(zip(first.rows, other.rows, strict=True))
    pairs = [(a.result, b.result) for a, b in rows if a.result is not None and b.result is not None]
    seats = first.spec.players
    # One of two seats gains what the other loses, but for draws. More seats are more chances of a false alarm.
    confidence = 1 - SIGNIFICANCE / (len(seats) if len(seats) > 2 else 1)
    wins, places, scores = {}, {}, {}
    for seat in seats:
        wins[seat] = _win_change([(seat in b.winners) - (seat in a.winners) for a, b in pairs], confidence)
        if pairs:
            places[seat] = _mean_change([b.ranks[seat] - a.ranks[seat] for a, b in pairs])
        if both := [b.scores[seat] - a.scores[seat] for a, b in rows if seat in a.scores and seat in b.scores]:
            scores[seat] = _mean_change(both)
    return {
        "pairs": len(pairs),
        "score": first.spec.rules.score_name,
        "confidence": confidence,
        "wins": wins,
        "places": places,
        "vp": scores,
        "more_than_noise": any(each["more_than_noise"] for each in wins.values()),
    }
