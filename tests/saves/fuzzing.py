"""Gives the loaders damaged saves and scenarios. Each must be refused with a `KhgameError`, or be a sound game.

    python -m tests.saves.fuzzing --inputs 2000

A forged save has been changed and then given checksums to match, which no accident does. If it loads it must
be fit to view; the rules may yet fail on it later, and how often they do is counted.
"""

import argparse
import json
import tempfile
import tomllib
import traceback
from collections import Counter
from contextlib import suppress
from functools import cache
from pathlib import Path
from random import Random

import tomlkit

import khgame
from khgame import catalog
from khgame.engine.record.replay import Replay
from khgame.engine.saving import saves
from khgame.lab.batch import LONGEST_GAME
from khgame.lab.conformance import check_words
from khgame.match.save_folder import SaveFolder
from tests.playing import play_on
from tests.saves.forgery import resealed, spoil

KINDS = ("save", "forged", "scenario")


@cache
def _save(scenario, decisions):
    game = khgame.new_game(scenario, seed=decisions)
    play_on(game, decisions, decisions)
    return saves.dumps(game)


def _mangled(raw, dice):
    at, run = dice.randrange(len(raw)), dice.choice([1, 1, 3, 40, 2000])
    lines = raw.splitlines(keepends=True)
    line = dice.randrange(len(lines))
    return dice.choice(
        [
            raw[:at],
            raw[:at] + raw[at + run :],
            raw[:at] + dice.randbytes(run) + raw[at + run :],
            raw[:at] + bytes([dice.choice(b'0123456789abc-"{}[],.= \n')]) + raw[at + 1 :],
            b"".join(lines[:line] + lines[line + 1 :]),
            b"".join(lines[: line + 1] + lines[line:]),
        ]
    )


def damaged(kind, scenario, dice):
    if kind == "scenario":
        text = catalog.find_scenario(scenario)[1].read_text(encoding="utf-8")
        parse, write = tomllib.loads, tomlkit.dumps
    else:
        text = _save(scenario, dice.choice([0, 25, 90, 200]))
        parse, write = json.loads, resealed if kind == "forged" else json.dumps
    if kind != "forged" and dice.random() < 0.35:
        return _mangled(text.encode(), dice)
    data = parse(text)
    part = data if kind == "scenario" else dice.choice([data, data["state"], data["content"]])
    for _ in range(dice.choice([1, 1, 2])):
        spoil(part, dice)
    return write(data).encode()


def _view(game):
    for seat in (*game.seats, None):
        json.dumps(game.view(seat).to_dict())
        game.view(seat).lines()
    game.rules.describe_position(game.content, game.view(None).position)
    if game.decision is not None:
        check_words(game)


def _play(game, seed, decisions):
    for _ in range(0, decisions, 20):
        if not play_on(game, 20, seed := seed + 1):
            break
        _view(game)
    assert game.result or decisions < LONGEST_GAME, "a game comes to an end"
    replay = Replay(saves.loads(saves.dumps(game), catalog.RULESETS))
    for index in (0, replay.last // 2):
        replay.view(index)


def trial(kind, scenario, seed, folder, decisions):
    """What came of one input: "refused", "sound" or, if it was forged, "fails later". Anything else is raised."""
    raw = damaged(kind, scenario, Random(f"{kind} {scenario} {seed}"))
    path = folder / ("input.toml" if kind == "scenario" else "input.json")
    path.write_bytes(raw)
    assert all(save.standing for save in SaveFolder(folder).saves())
    try:
        game = khgame.new_game(path, seed) if kind == "scenario" else khgame.load(path)
    except khgame.KhgameError as error:
        assert path.name in str(error) and "\x1b" not in str(error), "a refusal names its file, in plain text"
        assert path.read_bytes() == raw
        return "refused"
    _view(game)
    with suppress(*[Exception] * (kind == "forged")):
        _play(game, seed, decisions)
        return "sound"
    return "fails later"


def main():
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("--inputs", type=int, default=2000, help="of each kind, for each game")
    parser.add_argument("--seed", type=int, default=0, help="the first input's")
    parser.add_argument("--kind", choices=KINDS, action="append")
    parser.add_argument("--game", choices=list(catalog.RULESETS), action="append")
    args, failed = parser.parse_args(), 0
    with tempfile.TemporaryDirectory() as folder:
        for game in args.game or catalog.RULESETS:
            rules = catalog.RULESETS[game]
            for kind in args.kind or KINDS:
                scenarios = [*rules.scenarios(), *(rules.examples() if kind == "scenario" else ())]
                outcomes = Counter()
                for seed in range(args.seed, args.seed + args.inputs):
                    try:
                        outcomes[trial(kind, scenarios[seed % len(scenarios)], seed, Path(folder), LONGEST_GAME)] += 1
                    except Exception:
                        outcomes["FAILED"] += 1
                        print(f"--game {game} --kind {kind} --seed {seed}\n{traceback.format_exc(-2)}", flush=True)
                print(f"{game}, {kind}: {dict(outcomes)}", flush=True)
                failed += outcomes["FAILED"]
    return 1 if failed else 0


if __name__ == "__main__":
    raise SystemExit(main())
