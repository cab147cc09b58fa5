"""A batch's summary as one HTML page, which needs no other file, no network and no script."""

from collections.abc import Iterator, Sequence
from math import ceil, floor

from jinja2 import Environment, PackageLoader, StrictUndefined

from khgame.engine.stats import MapOutline
from khgame.lab import wording
from khgame.lab.results import Data

#: Told apart with any kind of colour vision.
_COLOURS = ("#0072b2", "#009e73", "#d55e00", "#cc79a7", "#e69f00", "#56b4e9")
_GREY = "#8a8a8a"
_LEFT, _RIGHT, _TOP, _BOTTOM = 44, 600, 14, 270


def _chart(vp: Data) -> Data:
    """The points of a chart of VP, in the page's units."""
    chapters = list(next(iter(vp.values())))
    spreads = [each for scores in vp.values() for each in scores.values()]
    least: int = floor(min(min(each["low"], each["mean"]) for each in spreads))
    most = max(max(each["high"], each["mean"]) for each in spreads)
    rise = max(ceil((most - least) / 8), 1)
    span: int = max(ceil((most - least) / rise), 1) * rise

    def x(index: int) -> float:
        return round(_LEFT + (_RIGHT - _LEFT) * index / max(len(chapters) - 1, 1), 1)

    def y(score: float) -> float:
        return round(_BOTTOM - (_BOTTOM - _TOP) * (score - least) / span, 1)

    def line(scores: Data, key: str) -> list[tuple[float, float]]:
        return [(x(index), y(each[key])) for index, each in enumerate(scores.values())]

    return {
        "years": [(x(index), name) for index, name in enumerate(chapters)][:: ceil(len(chapters) / 12)],
        "levels": [(y(score), score) for score in range(least, least + span + 1, rise)],
        "lines": {
            seat: {"mean": line(scores, "mean"), "band": line(scores, "high") + line(scores, "low")[::-1]}
            for seat, scores in vp.items()
        },
    }


def _stacked(batch: Data) -> Iterator[tuple[str | None, str, float, float, float]]:
    """Each outcome's part of one bar. Joint winners make the shares add up to more than one."""
    outcomes, left = wording.outcomes(batch), 0.0
    for each in outcomes:
        width = (_RIGHT - _LEFT) * each.share / sum(other.share for other in outcomes)
        yield each.seat, each.label, each.share, round(left, 1), round(width, 1)
        left += width


def _heat(summary: Data, kind: str) -> Data:
    """The table that is drawn on the outline's places or links, with its weights by row."""
    for table in summary["tables"].values():
        if table["drawn_on"] == kind:
            weights = {row["id"]: row["weight"] for row in table["rows"]}
            return {"title": table["title"], "weights": weights, "most": max(weights.values(), default=0) or 1}
    return {"title": "", "weights": {}, "most": 1}


def _heat_colour(share: float) -> str:
    return f"hsl({48 - 48 * share:.0f} 90% {94 - 52 * share**0.7:.0f}%)"


def _points(points: Sequence[tuple[float, float]]) -> str:
    return " ".join(f"{x},{y}" for x, y in points)


def page(summary: Data, outlines: Sequence[MapOutline | None]) -> str:
    environment = Environment(
        loader=PackageLoader("khgame.lab", ""),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    colours = {seat: _COLOURS[index % len(_COLOURS)] for index, seat in enumerate(summary["players"])}
    return environment.get_template("page.html").render(
        summary=summary,
        batches=list(zip(wording.batches(summary), outlines, strict=True)),
        colours=colours | {None: _GREY},
        wording=wording,
        chart=_chart,
        stacked=_stacked,
        heat=_heat,
        heat_colour=_heat_colour,
        points=_points,
    )
