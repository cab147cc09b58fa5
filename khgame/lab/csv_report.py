"""A batch as CSV, a row a game."""

import csv
import io
from collections.abc import Mapping

from khgame.lab.findings import Tally


def _text(value: str) -> str:
    """A spreadsheet would run a cell that starts like a formula, and these words come from users' files."""
    value = " ".join(value.split())
    return f"'{value}" if value.startswith(("=", "+", "-", "@")) else value


def games_csv(tallies: Mapping[str, Tally]) -> str:
    """`tallies` is keyed by what was played. The byte-order mark tells a spreadsheet that this is UTF-8."""
    seats = list(next(iter(tallies.values())).trial.players)
    out = io.StringIO()
    writer = csv.writer(out, lineterminator="\n")
    writer.writerow(["scenario", "seed", "result", "ending", *(f"{seat}_vp" for seat in seats), "decisions", "error"])
    for source, tally in tallies.items():
        for row in tally.rows:
            result = "error" if row.error else " ".join(row.winners) or "draw"
            scores = (f"{row.scores[seat]:g}" if seat in row.scores else "" for seat in seats)
            writer.writerow(
                [_text(source), row.seed, result, _text(row.ending), *scores, row.decisions, _text(row.error or "")]
            )
    return "\ufeff" + out.getvalue()
