"""Adds to saves/examples/ until, for each game, some example is stopped with each kind of step on its stack.

    .venv/bin/python scripts/make_examples.py [GAME]...

The examples are fixtures for every later release, so one that exists is never written again. Steps that were
never waiting when a game stopped are listed in GAME-transient.txt.
"""

import argparse
from collections.abc import Iterator
from itertools import count
from pathlib import Path
from random import Random

from khgame import catalog
from khgame.bots import Seat, make_bot
from khgame.engine.game import Game
from khgame.engine.ruleset import AnyRuleset
from khgame.engine.saving import saves
from khgame.engine.steps import Ask
from khgame.lab import soak

FOLDER = Path(__file__).resolve().parent.parent / "saves" / "examples"
#: A choice adds about this share of a new game's size to its save.
WEIGHT_OF_A_CHOICE = 1 / 150
SHORT_RUN = 20


def waiting(game: Game) -> frozenset[str]:
    return frozenset(step.tag for step in game.state.stack)


def moves_made(game: Game) -> int:
    move, made = game.last_move, 0
    while move.previous:
        move, made = move.previous, made + 1
    return made


def played(rules: AnyRuleset, rounds: int) -> Iterator[tuple[int, Game]]:
    """Each decision of many games, and its number. One round in ten is between captains, who reach other corners."""
    starts = [start for scenario in (*rules.scenarios(), *rules.examples()) for start in soak.starts(scenario)]
    for seed in range(rounds):
        for start in starts:
            game, dice = catalog.new_game(start.scenario, seed, start.options), Random(seed)
            stage = rules.late_starts(game.content)[start.staging] if start.staging else lambda _: None
            bots = {seat: make_bot("captain", seed, seat) for seat in game.seats if seed % 10 == 9}
            stage(game)
            for number in count(moves_made(game)):
                stage(game)
                if (decision := game.decision) is None:
                    break
                yield number, game
                bot = bots.get(decision.seat)
                game.choose(bot.choose(Seat(game, decision.seat)) if bot else dice.choice(decision.ids))


def stops(rules: AnyRuleset, rounds: int) -> Iterator[tuple[int, Game]]:
    """Those decisions; and from the first with each mix of steps, short runs, since rare steps lead to rarer."""
    firsts: dict[frozenset[str], tuple[int, Game]] = {}
    for number, game in played(rules, rounds):
        firsts.setdefault(waiting(game), (number, game.clone()))
        yield number, game
    dice = Random(0)
    for first, start in list(firsts.values()) * rounds:
        game = start.clone()
        for number in range(first, first + SHORT_RUN):
            if game.decision is None:
                break
            yield number, game
            game.choose(dice.choice(game.decision.ids))


def add_examples(rules: AnyRuleset, folder: Path, rounds: int) -> list[str]:
    """Returns the questions that no game reached."""
    missing = set(rules.steps).difference(*(waiting(catalog.load(path)) for path in folder.glob(f"{rules.id}-*.json")))
    earliest: dict[frozenset[str], tuple[int, Game]] = {}
    for number, game in stops(rules, rounds):
        if (tags := waiting(game) & missing) and (tags not in earliest or number < earliest[tags][0]):
            earliest[tags] = number, game.clone()
    while useful := [tags for tags in earliest if tags & missing]:
        # The rarest step first, since the save that has it will have commoner ones as well.
        rarest = max(sorted(missing), key=lambda tag: min((earliest[t][0] for t in useful if tag in t), default=-1))
        best = max(
            (tags for tags in useful if rarest in tags),
            key=lambda tags: len(tags & missing) / (1 + earliest[tags][0] * WEIGHT_OF_A_CHOICE),
        )
        names = (f"{rules.id}-{saves.FORMAT}-{rarest}{f'-{number}' * (number > 1)}.json" for number in count(1))
        path = next(folder / name for name in names if not (folder / name).exists())
        catalog.save(earliest[best][1], path)
        print(f"Added {path.name}, for {', '.join(sorted(best & missing))}")
        missing -= best
    questions = {tag for tag in missing if issubclass(rules.steps[tag], Ask)}
    listing = "".join(f"{tag}\n" for tag in sorted(missing - questions))
    (folder / f"{rules.id}-transient.txt").write_text(listing, encoding="utf-8")
    return sorted(questions)


def main() -> int:
    parser = argparse.ArgumentParser(description=(__doc__ or "").partition("\n")[0])
    parser.add_argument("games", nargs="*", metavar="GAME", help=f"of {', '.join(catalog.RULESETS)}; all by default")
    parser.add_argument("--rounds", type=int, default=30, help="games of each way to start each scenario (30)")
    parser.add_argument("--folder", type=Path, default=FOLDER)
    args, status = parser.parse_args(), 0
    if strays := set(args.games) - set(catalog.RULESETS):
        parser.error(f"unknown game: {', '.join(strays)}")
    args.folder.mkdir(parents=True, exist_ok=True)
    for game in args.games or catalog.RULESETS:
        if unreached := add_examples(catalog.RULESETS[game], args.folder, args.rounds):
            print(f"{game}: no game stopped at {', '.join(unreached)}. Try more --rounds, or add a staging.")
            status = 1
    return status


if __name__ == "__main__":
    raise SystemExit(main())
