"""`khgame report`: write a saved game up as Markdown."""

import argparse
import os
from pathlib import Path

from khgame import catalog
from khgame.cli import arguments
from khgame.cli.printing import plain
from khgame.engine.errors import KhgameError
from khgame.engine.files import saves_folder
from khgame.engine.record.replay import Replay


def add_to(commands: "argparse._SubParsersAction[argparse.ArgumentParser]") -> None:
    parser = commands.add_parser("report", help="write a saved game up as Markdown, with a map for each year or hour")
    parser.add_argument("save", metavar="SAVE", help="a save's file or name")
    parser.add_argument(
        "file", metavar="FILE", nargs="?", type=arguments.path, help="by default, a .md file beside the save"
    )
    parser.add_argument("--force", action="store_true", help="overwrite files that are not an earlier report's")
    parser.set_defaults(run=run)


def run(args: argparse.Namespace) -> int:
    from khgame.match.save_folder import SaveFolder
    from khgame.tui.play.report import write_report

    path = SaveFolder(saves_folder()).find(args.save)
    replay = Replay(catalog.load(path))
    target: Path = args.file or path.with_suffix(".md")
    if target.suffix != ".md" or os.path.realpath(target) == os.path.realpath(path):
        raise KhgameError(f"{target}: a report needs a file of its own, whose name ends in .md")
    print(plain(str(write_report(replay, target, force=args.force))))
    return 0
