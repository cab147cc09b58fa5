"""`khgame copy`: write a commented scenario or errata file to start from."""

import argparse
import os
from pathlib import Path

from khgame import catalog
from khgame.cli import arguments
from khgame.cli.printing import plain
from khgame.engine.errors import KhgameError
from khgame.engine.files import export_text, read_typed, refuse_to_overwrite
from khgame.engine.loading.layers import find_base
from khgame.engine.loading.names import simplified
from khgame.engine.loading.toml_text import parse_toml
from khgame.engine.ruleset import AnyRuleset


def add_to(commands: "argparse._SubParsersAction[argparse.ArgumentParser]") -> None:
    parser = commands.add_parser("copy", help="write a commented scenario or errata file to start from")
    parser.add_argument(
        "scenario",
        metavar="SCENARIO",
        help="a scenario's id, such as D, or its file; or a game, such as kingdom, for errata",
    )
    parser.add_argument("file", metavar="FILE", type=arguments.path, help="the new file, such as mine.toml")
    parser.add_argument("--force", action="store_true", help="overwrite the file if it exists")
    parser.set_defaults(run=run)


def _rebased(rules: AnyRuleset, text: str, source: Path, target: Path) -> str:
    """A base is named from the folder of the file that names it, so a copy elsewhere needs another path."""
    import tomlkit

    data, shipped = parse_toml(text, source), {**rules.scenarios(), **rules.examples()}
    key = next((key for key in data if simplified(key) == "base"), None)
    if key is None or (base := find_base(data[key], source, shipped)) in shipped.values():
        return text
    if os.path.realpath(base) == os.path.realpath(target):
        raise KhgameError(f"{source} builds on {target}: choose another name for the copy")
    try:
        document = tomlkit.parse(text)
    except ValueError:  # the file has a word processor's quotes, which only our own reader forgives
        document = tomlkit.parse(tomlkit.dumps(data))
    document[key] = Path(os.path.relpath(base.resolve(), os.path.realpath(target.parent))).as_posix()
    return tomlkit.dumps(document)


def _text(name: str, target: Path) -> str:
    if (game := simplified(name)) in catalog.RULESETS and not os.path.isfile(name):
        from khgame.lab.errata_template import template

        return template(catalog.RULESETS[game])
    rules, source = catalog.find_scenario(name)
    rules.read(source, {})
    return rules.annotated(_rebased(rules, read_typed(source), source, target))


def run(args: argparse.Namespace) -> int:
    target: Path = args.file
    if catalog.is_save(args.scenario):
        raise KhgameError(f"{args.scenario} is a save. `khgame play SAVE --sandbox` can write it out as a scenario.")
    if target.suffix.lower() == ".json":
        raise KhgameError(f"{target}: a .json file is taken for a save, so end the name in .toml")
    text = _text(args.scenario, target)
    if not args.force:
        refuse_to_overwrite(target)
    export_text(target, text)
    print(plain(f"Wrote {target}. Change it, and then: khgame check {target}"))
    return 0
