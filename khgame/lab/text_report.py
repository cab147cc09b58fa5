"""A batch's summary for the terminal, in plain text that fits 80 columns."""

import textwrap
from collections.abc import Iterator
from itertools import pairwise
from math import ceil, floor

from khgame.lab import wording
from khgame.lab.results import Data

WIDTH = 80
_CHART_ROWS = 12
_BRIEF_ROWS = 10
_BAR = 25


def _cut(text: str, width: int) -> str:
    text = " ".join(text.split())
    return text.ljust(width) if len(text) <= width else text[: width - 3] + "..."


def _filled(text: str) -> str:
    return textwrap.fill(text, WIDTH, initial_indent="  ", subsequent_indent="    ")


def results(summary: Data) -> Iterator[str]:
    ended = summary["games"] - summary["errors"]
    for _, label, count, share, low, high in wording.outcomes(summary):
        yield f"  {label:<26}{count:>7,} {wording.share(share):>5}   (95% interval {low:.0%} to {high:.0%})"
    for seat, count in summary["bot_errors"].items():
        label = f"Errors by {seat.title()} ({summary['players'][seat]})"
        yield f"  {label:<26}{count:>7,}"
    if crashed := summary["errors"] - sum(summary["bot_errors"].values()):
        yield f"  {'Crashed':<26}{crashed:>7,}"
    if places := wording.places(summary):
        yield "\nMean place, 1 being the best"
        yield from (f"  {seat:<26}{place:>7}" for seat, place in places)
    if summary["endings"]:
        yield "\nHow games ended"
    for ending, count in summary["endings"].items():
        yield f"  {count:>7,} {wording.share(count / ended):>5}  {_cut(ending, WIDTH - 17).rstrip()}"
    yield from (_filled(f"Warning: {each}") for each in wording.warnings(summary))


def sweep(summary: Data) -> Iterator[str]:
    """For each seat, a bar for each value."""
    batches = [each for each in summary["sweep"] if each["games"] > each["errors"]]
    values = [each["change"].partition("=")[2] for each in batches]
    room = min(max(map(len, values), default=0), 28)
    rows: dict[str, list[str]] = {}
    for batch, value in zip(batches, values, strict=True):
        for _, label, _, share, low, high in wording.outcomes(batch):
            bar = ("#" * round(share * _BAR)).ljust(_BAR, ".")
            rows.setdefault(label, []).append(
                f"  {_cut(value, room)}  {bar} {wording.share(share):>4}  ({low:.0%} to {high:.0%})"
            )
    for label, lines in rows.items():
        yield from (f"\n{label}, by {summary['sweep'][0]['key']}, with 95% intervals", *lines)
    for batch in summary["sweep"]:
        notes = [*wording.warnings(batch), *[f"{batch['errors']:,} games failed."] * bool(batch["errors"])]
        yield from (f"\n{_filled(f'Warning, with {wording.label(batch)}: {each}')}" for each in notes)


def chart(vp: Data) -> Iterator[str]:
    """Mean VP by chapter: a seat's initial at each, and dots between. A "*" is where seats meet."""
    marks = {seat: seat[0].upper() for seat in vp}
    names = {seat: seat.title() for seat in vp}
    if len(set(marks.values())) < len(marks):
        marks = {seat: str(number) for number, seat in enumerate(vp, 1)}
        names = {seat: f"{marks[seat]} {name}" for seat, name in names.items()}
    chapters = list(next(iter(vp.values())))
    means = {seat: [each["mean"] for each in scores.values()] for seat, scores in vp.items()}
    every = [mean for each in means.values() for mean in each]
    bottom = floor(min(every))
    rise = max(ceil((max(every) - bottom) / (_CHART_ROWS - 1)), 1)
    step = min((WIDTH - 17) // max(len(chapters) - 1, 1), 10)
    grid = [[" "] * (step * (len(chapters) - 1) + 1) for _ in range(ceil((max(every) - bottom) / rise) + 1)]
    heights = {seat: [(mean - bottom) / rise for mean in each] for seat, each in means.items()}
    for each in heights.values():
        for index, (left, right) in enumerate(pairwise(each)):
            for across in range(1, step):
                grid[round(left + (right - left) * across / step)][index * step + across] = "."
    for seat, each in heights.items():
        for index, height in enumerate(each):
            row = grid[round(height)]
            row[index * step] = marks[seat] if row[index * step] == " " else "*"
    for number, row in reversed(list(enumerate(grid))):
        yield f"  {bottom + number * rise:>9} |  {''.join(row)}".rstrip()
    yield f"  {'':>9} +{'-' * (len(grid[0]) + 4)}"
    skip = ceil(6 / step)
    games = [str(each["games"]) for each in next(iter(vp.values())).values()]
    figures = [(_cut(names[seat], 9).rstrip(), [f"{mean:.1f}" for mean in each]) for seat, each in means.items()]
    for label, cells in [("", chapters), *figures, ("(games)", games)]:
        yield f"  {label:>9}  {''.join(cell.ljust(step * skip) for cell in cells[::skip])}".rstrip()


def table(data: Data, whole: bool) -> Iterator[str]:
    columns = {column: max(len(column), 4) for column in data["columns"]}
    happened = [row for row in data["rows"] if row["values"]]
    rows = data["rows"] if whole else happened[:_BRIEF_ROWS]
    longest = max((len(row["label"]) for row in rows), default=0)
    room = max(min(longest, WIDTH - 3 - sum(columns.values()) - len(columns)), 16)
    yield f"\n{data['title']}"
    if not happened:
        yield "  None."
        return
    yield " ".join((" " * (room + 3), *(column.rjust(width) for column, width in columns.items())))
    for row in rows:
        cells = (wording.cell(data, row, column).rjust(width) for column, width in columns.items())
        yield " ".join((f"  {_cut(row['label'], room)} ", *cells))
    rarer, never = len(happened) - len(rows), len(data["rows"]) - len(happened)
    if not whole and (rest := [f"{rarer} more"] * (rarer > 0) + [f"{never} never"] * (never > 0)):
        yield f"  ({', '.join(rest)})"


def report(summary: Data, whole: bool) -> Iterator[str]:
    asked = f" of {summary['asked']:,}" * (summary["games"] < summary["asked"])
    yield f"{wording.heading(summary)}: {summary['games']:,}{asked} games, from seed {summary['seed']}"
    if "sweep" in summary:
        yield from sweep(summary)
        for each in summary["sweep"] if whole else ():
            yield from (f"\nWith {each['change']}", *results(each))
            yield from (line for data in each["tables"].values() for line in table(data, whole))
        decisions = sum(each["decisions"] for each in summary["sweep"])
        yield f"\n{decisions:,} decisions in {summary['seconds']:.1f} s." + " --full prints each batch." * (not whole)
        return
    yield from results(summary)
    if other := summary.get("other"):
        yield f"\n{wording.heading(other)} ({other['source']}), on the same seeds"
        yield from results(other)
        yield "\nThe second, less the first"
        yield from map(_filled, wording.differences(summary["comparison"]))
    for each in filter(None, (summary, other)):
        which = f", in {each['source']}" if other else ""
        if each["vp"]:
            yield "\nMean {score} after each {chapter}".format_map(each["words"]) + which
            yield from chart(each["vp"])
        if whole or not other:
            for data in each["tables"].values():
                yield from table(data, whole)
    more = "" if whole else " --full prints every row."
    yield f"\n{summary['decisions']:,} decisions in {summary['seconds']:.1f} s.{more}"
