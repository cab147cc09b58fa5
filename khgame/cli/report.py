"""`khgame report`: write a saved game up, as Markdown or as one HTML page."""

import argparse
import os
from pathlib import Path

from khgame import catalog
from khgame.cli import arguments
from khgame.cli.printing import plain
from khgame.cli.review import reviewed
from khgame.engine.errors import KhgameError
from khgame.engine.files import saves_folder
from khgame.engine.record.replay import Replay


def add_to(commands: "argparse._SubParsersAction[argparse.ArgumentParser]") -> None:
    parser = commands.add_parser("report", help="write a saved game up, with its review and maps, as Markdown or HTML")
    parser.add_argument("save", metavar="SAVE", help="a save's file or name")
    parser.add_argument(
        "file",
        metavar="FILE",
        nargs="?",
        type=arguments.path,
        help="a .md or .html file; by default, a .md beside the save",
    )
    parser.add_argument("--force", action="store_true", help="overwrite files that are not an earlier report's")
    parser.set_defaults(run=run)


def run(args: argparse.Namespace) -> int:
    from khgame.match.save_folder import SaveFolder
    from khgame.tui.review.report_files import write_report

    path = SaveFolder(saves_folder()).find(args.save)
    replay = Replay(catalog.load(path))
    target: Path = args.file or path.with_suffix(".md")
    if target.suffix not in (".md", ".html") or os.path.realpath(target) == os.path.realpath(path):
        raise KhgameError(f"{target}: a report needs a file of its own, whose name ends in .md or .html")
    print(plain(str(write_report(replay, target, reviewed(replay, to_post=True), force=args.force))))
    return 0
