"""The sentences and figures that the terminal's report and the page have in common."""

from khgame.lab.findings import Data


def heading(found: Data) -> str:
    return f"{found['heading']}{', from a save' * found['from_save']}"


def share(value: float) -> str:
    """Never rounds what happened to 0%, or what once failed to 100%."""
    return "<1%" if 0 < value < 0.005 else ">99%" if 0.995 <= value < 1 else f"{value:.0%}"


def cell(table: Data, row: Data, column: str) -> str:
    value = row["values"].get(column, 0)
    return "-" if not value else share(value) if table["share"] else f"{value:.2f}" if value >= 0.005 else "<.01"


def outcomes(found: Data) -> list[tuple[str, str, int, float, float, float]]:
    """Each seat and then the draws, as (id, label, games, share, low, high)."""
    ended = found["games"] - found["errors"]
    rows = [(seat, f"{seat.title()} ({found['players'][seat]})", won) for seat, won in found["wins"].items()]
    rows.append(("draws", "Draws", found["draws"]))
    ends = found["intervals"]
    return [(id, label, count, count / ended, ends[id][0], ends[id][1]) for id, label, count in rows if ended]


def _range(change: Data, scale: int) -> str:
    if change["interval"] is None:
        return ""
    return " (95% interval {:+.1f} to {:+.1f})".format(*(scale * end for end in change["interval"]))


def _chance(p: float) -> str:
    return "p < 0.001" if p < 0.001 else f"p = {p:.3f}"


def differences(comparison: Data) -> list[str]:
    lines = [
        f"{seat.title()} wins {100 * change['difference']:+.1f} points{_range(change, 100)}:"
        f" {change['gained']} seeds gained, {change['lost']} lost, {_chance(change['p'])}."
        for seat, change in comparison["wins"].items()
    ]
    lines += [
        f"{seat.title()} final {comparison['score']} {change['difference']:+.1f}{_range(change, 1)}."
        for seat, change in comparison["vp"].items()
    ]
    if comparison["more_than_noise"]:
        return [*lines, "The difference in wins is more than noise."]
    return [*lines, f"The difference in wins could be noise. {comparison['pairs']:,} pairs of games cannot tell."]
