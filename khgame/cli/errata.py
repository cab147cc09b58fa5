"""The errata for a command: from `--errata`, or else from the config file."""

import argparse
import os
from collections.abc import Callable
from contextlib import AbstractContextManager, nullcontext

from khgame import catalog, games
from khgame.cli.output import complain
from khgame.engine.errors import DataError, KhgameError
from khgame.engine.files import config_path, read_toml, user_path
from khgame.engine.loading.errata import Errata


def add_argument(
    parser: argparse._ActionsContainer, *subjects: str, when: Callable[[argparse.Namespace], object] = bool
) -> None:
    """`subjects` are the arguments that name what is opened. With none, the command may open any scenario.

    `when` says whether the arguments ask for one to be opened at all.
    """
    parser.add_argument("--errata", action="append", metavar="FILE", help="correct a game's cards, board and charts")
    parser.set_defaults(errata_subjects=subjects, opens_scenario=when)


def _configured() -> list[Errata]:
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
    try:
        return [catalog.open_errata(config.parent / user_path(name, DataError)) for name in names]
    except DataError as error:
        raise DataError(f"{error}\nThese errata are named in {config}") from None


def _refuse_if_idle(errata: list[Errata], subject: str) -> None:
    if catalog.is_save(subject):
        raise KhgameError(f"{subject}: a save carries the errata that it began with, so --errata cannot be given")
    if (rules := catalog.find_scenario(subject)[0]).id not in (each.game for each in errata):
        title = games.installed()[errata[0].game].title
        raise KhgameError(f"{errata[0].path} corrects {title}, but {subject} is of {rules.info.title}")


def in_force(args: argparse.Namespace) -> AbstractContextManager[None]:
    subjects = [name for each in args.errata_subjects if (name := getattr(args, each))]
    if not args.opens_scenario(args):
        if args.errata:
            raise KhgameError("--errata corrects a scenario as it is opened, and this command opens none")
        return nullcontext()
    if not args.errata and subjects and all(map(catalog.is_save, subjects)):
        return nullcontext()
    errata = [catalog.open_errata(path) for path in args.errata] if args.errata else _configured()
    for subject in subjects if args.errata else ():
        _refuse_if_idle(errata, subject)
    if not subjects and (problems := [line for each in errata for line in catalog.errata_problems(each)]):
        raise DataError("\n".join(problems))
    return catalog.corrected_by(errata)
