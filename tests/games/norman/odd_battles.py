"""Small battle files that are valid but odd: crowded, with exits, arrivals and Standards in each other's way.

`python -m tests.games.norman.odd_battles FIRST LAST` plays those seeds under the conformance checker.
"""

import json
import sys
import tempfile
import traceback
from collections import Counter
from pathlib import Path
from random import Random
from typing import get_args

import khgame
from khgame.games.norman.content.charts import Outcome
from khgame.lab.conformance import check_choice, check_save, check_words
from khgame.lab.previews import Previews

ARMIES = {"red": ("north", "ab"), "blue": ("south", "yz")}
WEIGHTS = {"charge": 40, "shock": 10, "all": 10, "battle": 8, "done": 4, "call-off": 0.2}
OUTCOMES = get_args(Outcome)


def toml(value):
    if isinstance(value, dict):
        return "{" + ", ".join(f"{key} = {toml(each)}" for key, each in value.items()) + "}"
    return "[" + ", ".join(map(toml, value)) + "]" if isinstance(value, list) else json.dumps(value)


def _battle(dice, id, free, ground, late):
    numbers = iter(range(1, 99))

    def line(placed):
        count = dice.randint(1, 3)
        codes = dice.choices(["MM", "PK", "A", "CB", "AX", "LB", "DM"], [8, 3, 3, 2, 1, 1, 1], k=count)
        units = [f"{code} {next(numbers)} {dice.randint(-2, 3):+}" for code in codes]
        hexes = {"hexes": ", ".join(free.pop() for _ in units)} if placed else {}
        return {"units": units, "may_dismount": dice.random() < 0.3, **hexes}

    ratings = {"activation": dice.randint(0, 8), "range": dice.randint(0, 9), "charisma": dice.randint(0, 2)}
    return {
        "name": id.upper(),
        "letter": id,
        "leader": {"name": f"Lord {id}", "overall": dice.random() < 0.4, **ratings},
        "lines": [line(not late or dice.random() < 0.3), line(not late)],
        **({"standard": dice.choice(ground)} if dice.random() < 0.6 else {}),
    }


def _special(dice, late, ground):
    def some():
        return ", ".join(dice.sample(ground, dice.randint(1, 4)))

    def battle():
        return dice.choice("abyz")

    def army():
        return dice.choice(list(ARMIES))

    arrivals = [
        {"rule": "arrival", "battle": id, "hexes": some(), "needs": dice.randint(1, 6)}
        | ({"standard_at_start": True} if dice.random() < 0.3 else {})
        for id in late
    ]
    others = [
        *({"rule": "exit", "battle": battle(), "hexes": some(), "points": dice.randint(4, 30)} for _ in range(2)),
        {"rule": "pause", "army": army(), "flight_points": 1, "toward": dice.choice(["south", "west"]), "clock": 1},
        {"rule": "impetuous", "army": army(), "pursues": 5, "battles": {battle(): 7}},
        {"rule": "timidity", "battle": battle()},
        {"rule": "delay", "battle": battle(), "until": 2},
        {"rule": "must-open", "battle": battle()},
        {"rule": "leads-the-way", "battle": battle()},
        {"rule": "rolled-opening"},
        {"rule": "halved-loss-checks"},
    ]
    return arrivals + [rule for rule in others if dice.random() < 0.4]


def _charts(dice):
    def column():
        return [{"total": total, "outcomes": dice.sample(OUTCOMES, dice.randint(0, 2))} for total in (0, 3, 5, 8)]

    changes = {
        table: {"normal": column(), "disordered": column()}
        for table in ("shock", "charge", "fire_at_foot", "fire_at_mounted")
    }
    changes |= {
        "kinds": {"archers": {"attacks": {"pike": 0}, "shield_wall": True}, "mounted": {"fire": [0, -1]}},
        "terrain": {"marsh": {"open": True, "disorders": [3, 4]}},
        "rolls": {"leader_survives": 4, "leader_survives_rout": 4},
        "hour": 3,
    }
    return {key: value for key, value in changes.items() if dice.random() < 0.2}


def _draft(dice):
    columns, rows = dice.randint(6, 9), dice.randint(5, 8)
    signs = {
        f"{column:02}{row:02}": dice.choices(".wmt~", [24, 1, 2, 1, 1])[0]
        for column in range(1, columns + 1)
        for row in range(1, rows + 1)
    }
    ground = [hex for hex, sign in signs.items() if sign != "~"]
    # The armies start more or less apart, so that some have room to charge.
    scatter = dice.choice([1, 3, 20])
    free = sorted(ground, key=lambda hex: int(hex[:2]) + scatter * dice.random())
    late = [id for id in "bz" if dice.random() < 0.5]
    armies = {}
    for seat, (facing, battles) in ARMIES.items():
        armies[seat] = {
            "name": seat,
            "flight_level": dice.randint(12, 40),
            "seizure_counters": dice.randint(0, 8),
            "facing": facing,
            "shield_wall": dice.choice(["never", "allowed", "formed"]),
            "battles": {id: _battle(dice, id, free, ground, id in late) for id in battles},
            **({"standard": dice.choice(ground)} if dice.random() < 0.8 else {}),
        }
        free.reverse()
    lines = [[f"{column:02}{row:02}" for row in range(1, rows + 1)] for column in range(1, columns + 1)]
    return {
        "game": "norman",
        **dict.fromkeys(("id", "title", "date", "length"), "odd"),
        "first": dice.choice(list(ARMIES)),
        "timed": dice.choice(list(ARMIES)),
        "clock": dice.randint(3, 8),
        "armies": armies,
        "special": _special(dice, late, ground),
        "charts": _charts(dice),
        "map": {
            "columns": [1, columns],
            "rows": [1, rows],
            "shifted": dice.choice(["even", "odd"]),
            "lower_columns": "north",
            "lower_rows": "west",
            "ground": ["".join(signs[hex] for hex in line) for line in lines],
            "heights": ["".join(dice.choices("012", [20, 2, 1], k=rows)) for _ in lines],
        },
    }


def odd_battle(seed, folder):
    """The first of the seed's drafts that is valid."""
    dice, path = Random(seed), folder / f"odd-{seed}.toml"
    for _ in range(100):
        path.write_text("".join(f"{key} = {toml(value)}\n" for key, value in _draft(dice).items()), encoding="utf-8")
        try:
            return khgame.new_game(path, seed)
        except khgame.KhgameError as error:
            refused = error
    raise refused


def checked_play(game, seed, by_policy, most=2000):
    """Play with each choice checked, and count the rolls that were compared with their previews, by kind.

    `by_policy` is the share of choices that the bots' policy makes. The rest are random, but seldom decline to fight.
    """
    dice, previews, plan = Random(seed), Previews(), None
    for _ in range(most):
        if (decision := game.decision) is None:
            break
        before = game.clone()
        if dice.random() < by_policy:
            choice, plan = game.rules.policy.answer(game.state, decision.ids, plan)
        else:
            (choice,) = dice.choices(decision.ids, [WEIGHTS.get(option.verb, 1) for option in decision.options])
        if decision.suggestion:
            assert not decision.options[decision.ids.index(decision.suggestion)].caption.unsafe
        if decision.kind == "declare" or dice.random() < 0.02:
            check_words(game)
        check_choice(game, choice)
        assert list(previews.broken(before, decision.seat, choice, game)) == []
    check_save(game, None)
    return previews.compared


def main(first, last):
    compared = Counter()
    with tempfile.TemporaryDirectory() as folder:
        for seed in range(first, last + 1):
            try:
                compared += checked_play(odd_battle(seed, Path(folder)), seed, seed % 3 / 2)
            except Exception:
                print(seed, traceback.format_exc(limit=-3), flush=True)
    print(dict(compared))


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
