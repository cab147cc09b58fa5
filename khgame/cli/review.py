"""`khgame review`: why a saved game was won, and how lucky each seat was."""

import argparse
import os
import sys
from pathlib import Path
from typing import TYPE_CHECKING, Any

from attrs import asdict

from khgame import catalog
from khgame.cli import arguments
from khgame.cli.printing import plain, print_json, print_sections
from khgame.engine.errors import KhgameError
from khgame.engine.files import saves_folder
from khgame.engine.record.replay import Replay
from khgame.engine.ruleset import Section

if TYPE_CHECKING:
    from khgame.review.findings import Review

_CHART_WIDTH = 78


def add_to(commands: "argparse._SubParsersAction[argparse.ArgumentParser]") -> None:
    parser = commands.add_parser("review", help="chart a saved game's chances, and find its turning points and luck")
    parser.add_argument("save", metavar="SAVE", help="a save's file or name")
    arguments.add_json_argument(parser)
    parser.add_argument("--html", type=arguments.path, metavar="FILE", help="write the game's report as one page")
    parser.add_argument("--force", action="store_true", help="overwrite a file that is not an earlier report")
    parser.set_defaults(run=run)


def reviewed(replay: Replay, to_post: bool) -> "Review":
    """Its progress is shown if a person is watching."""
    from khgame.review.reviewer import local_reviewer

    reviewer, watched = local_reviewer(replay, to_post), sys.stderr and sys.stderr.isatty()
    if watched:
        reviewer.on_progress = lambda: print(f"Reviewing: {reviewer.progress:.0%}", end="\r", file=sys.stderr)
    try:
        return reviewer.make()
    finally:
        if watched:
            print(" " * 16, end="\r", file=sys.stderr)


def _as_data(review: "Review") -> dict[str, Any]:
    data = asdict(review)
    return data | {"luck": {seat: each.in_all for seat, each in review.luck.items()}, "rolls": data["luck"]}


def _print(replay: Replay, review: "Review") -> None:
    from khgame.review import wording
    from khgame.tui.kit.text import TEXT
    from khgame.tui.review.chart import chart_rows
    from khgame.tui.review.panels import beside_history, luck_page

    print_sections([Section(replay.rules.synopsis(replay.content).heading, (wording.outcome(replay.result),))])
    chart = chart_rows(review, _CHART_WIDTH, 3, lambda _: TEXT, None)
    print("\nChances of winning", *(plain("".join(span.text for span in row).rstrip()) for row in chart), sep="\n")
    points = [
        Section(f"{number}. {wording.heading(each)}", tuple(wording.details(each)))
        for number, each in enumerate(review.turning_points, 1)
    ]
    notes = Section("", tuple(filter(None, (wording.CAVEAT, wording.scope(review), wording.NO_POINTS * (not points)))))
    print_sections([notes, *points, *beside_history(replay.view(replay.last))[1:]])
    print("", *(plain("".join(span.text for span in row)) for row in luck_page(review, _CHART_WIDTH)), sep="\n")


def run(args: argparse.Namespace) -> int:
    from khgame.match.save_folder import SaveFolder

    path = SaveFolder(saves_folder()).find(args.save)
    replay, page = Replay(catalog.load(path)), args.html
    if page and (Path(page).suffix == ".md" or os.path.realpath(page) == os.path.realpath(path)):
        raise KhgameError(f"{page}: the page needs a file of its own, such as {path.stem}.html")
    review = reviewed(replay, to_post=False)
    if page:
        from khgame.tui.review.report_files import write_report

        write_report(replay, page, reviewed(replay, to_post=True), force=args.force)
    if args.json:
        print_json(_as_data(review))
    else:
        _print(replay, review)
    return 0
