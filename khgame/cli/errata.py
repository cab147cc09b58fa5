"""The errata for a command: from `--errata`, or else from the config file."""

import argparse
import os
from contextlib import AbstractContextManager, nullcontext
from pathlib import Path

from khgame import catalog, games
from khgame.cli.output import complain
from khgame.engine.errors import DataError, KhgameError
from khgame.engine.files import config_path, read_toml, user_path
from khgame.engine.loading.errata import Errata


def add_argument(parser: argparse._ActionsContainer, *subjects: str) -> None:
    """`subjects` are the arguments that name what is opened. With none, the command may open any scenario."""
    parser.add_argument("--errata", action="append", metavar="FILE", help="correct a game's cards, board and charts")
    parser.set_defaults(errata_subjects=subjects)


def _configured() -> list[Path]:
    config = config_path()
    if not os.path.isfile(config) or not os.path.getsize(config):
        return []
    try:
        named = read_toml(config).get("errata", [])
    except DataError:
        complain(f"khgame: warning: {config} cannot be read, so any errata that it names are not used")
        return []
    names = [named] if isinstance(named, str) else named
    if not (isinstance(names, list) and all(isinstance(name, str) for name in names)):
        raise DataError(f'{config}: errata: expected a file, such as "printed.toml", or a list of them')
    return [config.parent / user_path(name, DataError) for name in names]


def _refuse_if_idle(errata: list[Errata], subject: str) -> None:
    if catalog.is_save(subject):
        raise KhgameError(f"{subject}: a save carries the errata that it began with, so --errata cannot be given")
    if (rules := catalog.find_scenario(subject)[0]).id not in (each.game for each in errata):
        title = games.installed()[errata[0].game].title
        raise KhgameError(f"{errata[0].path} corrects {title}, but {subject} is of {rules.info.title}")


def in_force(args: argparse.Namespace) -> AbstractContextManager[None]:
    subjects = [name for each in args.errata_subjects if (name := getattr(args, each))]
    if not args.errata and subjects and all(map(catalog.is_save, subjects)):
        return nullcontext()
    errata = [catalog.open_errata(path) for path in args.errata or _configured()]
    for subject in subjects if args.errata else ():
        _refuse_if_idle(errata, subject)
    if not subjects and (problems := [line for each in errata for line in catalog.errata_problems(each)]):
        raise DataError("\n".join(problems))
    return catalog.corrected_by(errata)
