"""The sentences and figures that the terminal's report and the page have in common."""

from typing import NamedTuple

from khgame.lab.results import Data

#: The share of a batch, and the count, from which one early ending is warned of.
MANY_EARLY, FEWEST_EARLY = 0.25, 5


class Outcome(NamedTuple):
    #: Who won, or None in the rows for draws and for defeats of everybody.
    seat: str | None
    label: str
    games: int
    share: float
    low: float
    high: float


def heading(summary: Data) -> str:
    return f"{summary['heading']}{', from a save' * summary['from_save']}"


def share(value: float) -> str:
    """Never rounds what happened to 0%, or what once failed to 100%."""
    return "<1%" if 0 < value < 0.005 else ">99%" if 0.995 <= value < 1 else f"{value:.0%}"


def cell(table: Data, row: Data, column: str) -> str:
    value = row["values"].get(column, 0)
    return "-" if not value else share(value) if table["share"] else f"{value:.2f}" if value >= 0.005 else "<.01"


def outcomes(summary: Data) -> list[Outcome]:
    """Each seat's wins, the draws, and the games that everybody lost if there were any."""
    if not (ended := summary["games"] - summary["errors"]):
        return []
    rows = [
        (seat, f"{seat.title()} ({summary['players'][seat]})", won, summary["intervals"][seat])
        for seat, won in summary["wins"].items()
    ]
    rows.append((None, "Draws", summary["draws"], summary["draws_interval"]))
    if summary["defeats"]:
        rows.append((None, "Everybody lost", summary["defeats"], summary["defeats_interval"]))
    return [Outcome(seat, label, count, count / ended, *bounds) for seat, label, count, bounds in rows]


def warnings(summary: Data) -> list[str]:
    ended = summary["games"] - summary["errors"]
    return [
        f"{share(count / ended)} of the games ended early, and in one way: {ending.rstrip('.')}."
        " That is more often a flaw in the scenario, or in the bots, than a result."
        for ending, count in summary["early_endings"].items()
        if count >= max(MANY_EARLY * ended, FEWEST_EARLY)
    ]


def batches(summary: Data) -> list[Data]:
    return summary.get("sweep") or [summary, *filter(None, [summary.get("other")])]


def label(batch: Data) -> str:
    return str(batch.get("change", batch["source"]))


def places(summary: Data) -> list[tuple[str, str]]:
    """Each seat's mean place, the best first. With two seats the wins say as much."""
    ranked = sorted(summary["places"].items(), key=lambda each: each[1])
    return [(seat.title(), f"{place:.2f}") for seat, place in ranked if len(ranked) > 2]


def _signed(value: float, decimals: int) -> str:
    """A bound that is not zero is never rounded to it."""
    text = f"{value:+.{decimals}f}"
    return _signed(value, decimals + 1) if value and not float(text) else text


def _range(change: Data, scale: int = 1, decimals: int = 1, confidence: float = 0.95) -> str:
    if change["interval"] is None:
        return ""
    low, high = (_signed(scale * bound, decimals) for bound in change["interval"])
    return f" ({100 * confidence:.3g}% interval {low} to {high})"


def _chance(p: float) -> str:
    return "p < 0.001" if p < 0.001 else f"p = {p:.3f}"


def differences(comparison: Data) -> list[str]:
    """The verdict follows the figures that it is about."""
    lines = [
        f"{seat.title()} wins {100 * change['difference']:+.1f} points"
        f"{_range(change, 100, confidence=comparison['confidence'])}:"
        f" {change['gained']} seeds gained, {change['lost']} lost, {_chance(change['p'])}."
        for seat, change in comparison["wins"].items()
    ]
    if comparison["more_than_noise"]:
        lines.append("The difference in wins is more than noise.")
    else:
        lines.append(f"The difference in wins could be noise. {comparison['pairs']:,} pairs of games cannot tell.")
    if len(comparison["places"]) > 2:
        lines += [
            f"{seat.title()} mean place {change['difference']:+.2f}{_range(change, decimals=2)}."
            for seat, change in comparison["places"].items()
        ]
    return lines + [
        f"{seat.title()} final {comparison['score']} {change['difference']:+.1f}{_range(change)}."
        for seat, change in comparison["vp"].items()
    ]
