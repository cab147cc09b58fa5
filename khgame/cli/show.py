"""`khgame show`: print a scenario's set-up, or a saved position."""

import argparse
from collections.abc import Sequence
from typing import Any

from khgame import catalog
from khgame.cli import arguments, errata
from khgame.cli.printing import print_json, print_sections
from khgame.engine.game import Game
from khgame.engine.record.sandbox import is_edited
from khgame.engine.ruleset import AnyRuleset, Section


def add_to(commands: "argparse._SubParsersAction[argparse.ArgumentParser]") -> None:
    parser = commands.add_parser("show", help="print a scenario's set-up, or a saved position as a spectator sees it")
    parser.add_argument("what", metavar="SCENARIO|SAVE", help="a scenario's id, a scenario file or a save")
    arguments.add_option_argument(parser)
    arguments.add_json_argument(parser)
    errata.add_argument(parser, "what")
    parser.set_defaults(run=run)


def _errata(lines: Sequence[str]) -> dict[str, list[str]]:
    return {"errata": list(lines)} if lines else {}


def _written_position(rules: AnyRuleset, content: Any) -> list[Section]:
    if not getattr(getattr(content, "scenario", None), "position", None):
        return []
    note = "Play starts from the position above. The rules below hold, but not the set-up or its starting figures."
    position = Game.start(rules, content, 0).view(None).position
    return [*rules.describe_position(content, position), Section("A written position", (note,))]


def run(args: argparse.Namespace) -> int:
    if catalog.is_save(args.what):
        game = catalog.load(args.what)
        view = game.view(None)
        if args.json:
            print_json(view.to_dict() | _errata(game.rules.corrections(view.content)))
            return 0
        asked = view.decision
        now = f"{asked.seat.title()} to decide. {asked.prompt}" if asked else view.result and view.result.reason
        lines = (now or "", *["This game was edited in the sandbox."] * is_edited(game))
        position = game.rules.describe_position(view.content, view.position)
        print_sections([*position, *game.rules.describe_errata(view.content), Section("Now", lines)])
        return 0
    rules, content = catalog.open_scenario(args.what, arguments.options(args))
    if args.json:
        print_json(rules.setup(content) | _errata(rules.corrections(content)))
    else:
        print_sections(
            [*_written_position(rules, content), *rules.describe_setup(content), *rules.describe_errata(content)]
        )
    return 0
