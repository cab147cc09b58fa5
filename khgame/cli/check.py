"""`khgame check`: report all that is wrong with a scenario file or a save."""

import argparse
import os
import sys
from collections import Counter
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any

from khgame import catalog
from khgame.cli import arguments, errata
from khgame.cli.printing import plain
from khgame.engine.errors import DataError, KhgameError
from khgame.engine.files import encoding_warning, is_shipped, user_path
from khgame.engine.loading.document import INHERITED, in_order
from khgame.engine.loading.errata import is_errata
from khgame.engine.loading.layers import chain_paths
from khgame.engine.ruleset import AnyRuleset
from khgame.engine.saving.saves import LARGEST_SAVE
from khgame.engine.wording import plural


def add_to(commands: "argparse._SubParsersAction[argparse.ArgumentParser]") -> None:
    parser = commands.add_parser("check", help="report all that is wrong with a scenario file or a save")
    parser.add_argument("file", metavar="FILE", help="a scenario file, an errata file or a save")
    arguments.add_option_argument(parser)
    parser.add_argument("--quick", action="store_true", help="play no trial games")
    errata.add_argument(parser, "file", when=lambda args: catalog.is_save(args.file) or not _is_errata(args.file))
    parser.set_defaults(run=run)


def run(args: argparse.Namespace) -> int:
    try:
        if catalog.is_save(args.file):
            verdict = _check_save(args.file)
        else:
            verdict = _check_errata(args) if _is_errata(args.file) else _check_scenario(args)
    except KhgameError as error:
        # With nothing before FILE:LINE, an editor can jump to it.
        print(plain(str(error)), file=sys.stderr)
        return 1
    print(plain(verdict))
    return 0


def _warn(warnings: list[str]) -> None:
    for warning in warnings:
        place, _, what = warning.partition(": ")
        print(plain(f"{place}: warning: {what}"), file=sys.stderr)


def _encoding_warnings(paths: list[Path]) -> list[str]:
    return [warning for path in paths if not is_shipped(path) and (warning := encoding_warning(path, LARGEST_SAVE))]


def _check_save(name: str) -> str:
    from khgame.engine.record.replay import Replay
    from khgame.engine.record.sandbox import is_edited

    path = user_path(name)
    _warn(_encoding_warnings([path]))
    game = catalog.load(path)
    replay = Replay(game)
    try:
        for index in range(replay.last):
            replay.view(index)
    except KhgameError as error:
        raise KhgameError(f"{name}: position {index} of {replay.last}: {error}") from None
    about, edited = game.rules.synopsis(game.content), " It was edited in the sandbox." * is_edited(game)
    return f"{name}: a sound save of {about.heading}, in {game.rules.chapter(game.state)}.{edited}"


def _is_errata(name: str) -> bool:
    path = user_path(name)
    with suppress(DataError):  # A file that cannot be read is reported as a scenario's would be.
        return os.path.isfile(path) and name not in catalog.scenario_ids() and is_errata(path)
    return False


def _check_errata(args: argparse.Namespace) -> str:
    from khgame.lab.trial_games import GAMES, MORE_GAMES, Trials

    _warn(_encoding_warnings([user_path(args.file)]))
    read = catalog.open_errata(args.file)
    if problems := catalog.errata_problems(read):
        raise DataError("\n".join(problems))
    rules, changes, warnings = catalog.RULESETS[read.game], set[str](), list[str]()
    #: By its warning, each part that the errata have changed: in how many scenarios it is, and in how many it is idle.
    tried, idle = Counter[str](), Counter[str]()
    with catalog.corrected_by([read]):
        for id, path in rules.scenarios().items():
            content = catalog.open_scenario(id)[1]
            changes.update(rules.corrections(content))
            warnings += rules.warnings(source := catalog.amended(rules, path), {})
            if args.quick:
                continue
            own = (
                part
                for part in rules.parts(source, {})
                if part.warning.startswith(str(read.path)) and not part.warning.endswith(INHERITED)
            )
            # One that has acted in an earlier scenario has shown that it can.
            parts = [part for part in own if tried[part.warning] == idle[part.warning]]
            trials = Trials(rules, content, parts, MORE_GAMES // 4)
            if crash := trials.first_failure():
                raise DataError(f"{args.file}: in {id}, {crash.replace('replay FILE', f'replay {id} --errata FILE')}")
            tried.update(part.warning for part in parts)
            idle.update(part.warning for part in trials.idle)
    warnings += [f"{each} in the trial games" for each in tried if tried[each] == idle[each]]
    _warn([each for each in dict.fromkeys(warnings) if each.startswith(str(read.path))])
    played = "" if args.quick else f" {GAMES} or more trial games of each ran to their end."
    return f"{args.file}: no errors in {plural(len(changes), 'change')} to the scenarios of {rules.info.title}.{played}"


def _is_shipped_content(rules: AnyRuleset, content: Any, options: Mapping[str, object]) -> bool:
    """Whether it is an unchanged copy, whose rarer rules and endings need no warning."""
    path, plain = {**rules.scenarios(), **rules.examples()}.get(rules.synopsis(content).id), rules.converter.unstructure
    with suppress(DataError):  # It may have other options.
        return path is not None and plain(rules.read(path, options)) == plain(content)
    return False


def _check_scenario(args: argparse.Namespace) -> str:
    from khgame.lab.trial_games import Trials

    options = arguments.options(args)
    rules, path = catalog.find_scenario(args.file)
    # These come first, since a misread letter may be the cause of an error.
    encodings = _encoding_warnings(chain_paths(path, {**rules.scenarios(), **rules.examples()}))
    _warn(encodings)
    content = rules.read(source := catalog.amended(rules, path), options)
    warnings = rules.warnings(source, options)
    _warn(warnings)
    played = ""
    if not args.quick:
        trials = Trials(
            rules, content, () if _is_shipped_content(rules, content, options) else rules.parts(source, options)
        )
        if crash := trials.first_failure():
            raise DataError(f"{args.file}: {crash}")
        # What can never act has been warned of, with the reason.
        lines = {each.partition(": ")[0] for each in warnings}
        idle = [each for each in in_order(trials.warnings()) if each.partition(": ")[0] not in lines]
        _warn(idle)
        warnings += idle
        played = f" {trials.played} trial games ran to their end."
    about = rules.synopsis(content)
    count = len(encodings) + len(warnings)
    warned = f" {count} warning{'s' * (count > 1)}." if count else ""
    return f"{args.file}: no errors in {about.heading} ({about.period}).{played}{warned}"
