"""What a batch comes to, as plain data. The terminal, JSON, CSV and HTML reports are all made from it."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from math import exp, lgamma, log, sqrt
from statistics import fmean, stdev
from typing import Any

from attrs import Factory, frozen

from khgame.engine.stats import StatTable
from khgame.lab.batch import interval
from khgame.lab.trial import Played, Trial

Data = dict[str, Any]
#: The chance of calling noise a difference, shared out among the seats.
SIGNIFICANCE = 0.05


@frozen
class Row:
    """All that is kept of one game."""

    seed: int
    decisions: int
    winners: tuple[str, ...] = ()
    ending: str = ""
    scores: Mapping[str, float] = Factory(dict)
    error: str | None = None


class Tally:
    def __init__(self, trial: Trial) -> None:
        self.trial = trial
        self.rows: list[Row] = []
        self._counts: Counter[tuple[str, str, str]] = Counter()
        self._scores: dict[str, dict[str, Counter[float]]] = defaultdict(lambda: defaultdict(Counter))

    def add(self, played: Played) -> None:
        if (digest := played.digest) is None:
            self.rows.append(Row(played.seed, played.decisions, error=played.error))
            return
        final = {seat: [*scores.values()][-1] for seat, scores in digest.scores.items()}
        self.rows.append(Row(played.seed, played.decisions, played.winners, digest.ending, final))
        self._counts.update(digest.counts)
        for seat, scores in digest.scores.items():
            for chapter, score in scores.items():
                self._scores[seat][chapter][score] += 1

    def findings(self) -> Data:
        """Shares and means are over the games that came to an end."""
        trial, rows = self.trial, self.rows
        about = trial.rules.synopsis(trial.content)
        ended = [row for row in rows if row.error is None]
        wins = {seat: sum(seat in row.winners for row in ended) for seat in trial.players}
        draws = sum(not row.winners for row in ended)
        counted = {**wins, "draws": draws} if ended else {}
        return {
            "scenario": about.id,
            "title": about.title,
            "heading": about.heading,
            "from_save": trial.from_save,
            "players": dict(trial.players),
            "games": len(rows),
            "wins": wins,
            "draws": draws,
            "errors": len(rows) - len(ended),
            "decisions": sum(row.decisions for row in rows),
            "intervals": {name: list(interval(count, len(ended))) for name, count in counted.items()},
            "endings": dict(Counter(row.ending for row in ended).most_common()),
            "words": {"score": trial.rules.score_name, "chapter": trial.rules.chapter_name},
            "vp": {
                seat: {chapter: _spread(scores) for chapter, scores in chapters.items()}
                for seat, chapters in self._scores.items()
            },
            "tables": {topic.id: self._table(topic, len(ended)) for topic in trial.rules.topics(trial.content)},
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


def sign_test(gained: int, lost: int) -> float:
    """McNemar's exact test: the chance that seeds would split this unevenly if nothing had changed."""
    n = gained + lost
    tail = (lgamma(n + 1) - lgamma(k + 1) - lgamma(n - k + 1) - n * log(2) for k in range(min(gained, lost) + 1))
    return min(2 * sum(map(exp, tail)), 1.0)


def _difference(changes: Sequence[float]) -> Data:
    """A mean of paired differences, with its 95% interval where there are pairs enough to give one."""
    mean = fmean(changes) if changes else 0.0
    half = 1.96 * stdev(changes) / sqrt(len(changes)) if len(changes) >= 20 else None
    return {"difference": mean, "interval": None if half is None else [mean - half, mean + half]}


def compare(first: Tally, other: Tally) -> Data:
    """How `other` differs from `first`, seed by seed."""
    pairs = [(a, b) for a, b in zip(first.rows, other.rows, strict=True) if a.error is None and b.error is None]
    seats = first.trial.players
    wins, scores = {}, {}
    for seat in seats:
        changes = [(seat in b.winners) - (seat in a.winners) for a, b in pairs]
        gained, lost = changes.count(1), changes.count(-1)
        p = sign_test(gained, lost)
        beyond = p < SIGNIFICANCE / len(seats)
        wins[seat] = {**_difference(changes), "gained": gained, "lost": lost, "p": p, "more_than_noise": beyond}
        if both := [b.scores[seat] - a.scores[seat] for a, b in pairs if seat in a.scores and seat in b.scores]:
            scores[seat] = _difference(both)
    beyond = any(each["more_than_noise"] for each in wins.values())
    return {
        "pairs": len(pairs),
        "score": first.trial.rules.score_name,
        "wins": wins,
        "vp": scores,
        "more_than_noise": beyond,
    }
