"""Random play through the public API, beside Catanatron, in one run.

    .venv/bin/python tests/benchmarks/speed.py [--memory]

The two take turns, and each figure is the median of its rounds, in CPU time.
"""

import argparse
import json
import random
import resource
import subprocess
import sys
import time
import venv
from pathlib import Path
from statistics import mean, median

import khgame
from khgame.bots import Seat, make_bot
from khgame.lab.batch import play_out

HERE = Path(__file__).parent
ENVIRONMENT = HERE.parent.parent / ".benchmarks" / "catanatron"
SCENARIOS = "ADH"


def catanatron(seconds):
    python = ENVIRONMENT / "bin" / "python"
    if not (ENVIRONMENT / "ready").exists():
        venv.create(ENVIRONMENT, with_pip=True, clear=True)
        subprocess.run([python, "-m", "pip", "install", "--quiet", "catanatron"], check=True)
        (ENVIRONMENT / "ready").touch()
    run = subprocess.run([python, HERE / "catanatron_side.py", str(seconds)], check=True, capture_output=True)
    return json.loads(run.stdout)


def play(game, rng):
    """The decisions with two or more options that it took to finish the game."""
    decisions = 0
    while (decision := game.decision) is not None:
        options = decision.options
        decisions += len(options) > 1
        game.choose(rng.choice(options).id)
    return decisions


def random_play(scenario, seconds):
    rng, decisions, games = random.Random(1), 0, 0
    khgame.new_game(scenario)
    began = time.process_time()
    while time.process_time() - began < seconds:
        games += 1
        decisions += play(khgame.new_game(scenario, seed=games), rng)
    spent = time.process_time() - began
    return {"decisions": decisions / spent, "games": games / spent, "length": decisions / games}


def per_call(call, times=20_000):
    began = time.process_time()
    for _ in range(times):
        call()
    return (time.process_time() - began) / times


def mid_game(scenario):
    game, rng = khgame.new_game(scenario, seed=1), random.Random(1)
    for _ in range(200):
        game.choose(rng.choice(game.decision.options).id)
    return game


def cost_by_year(scenario, games=150):
    """Seconds a decision, for each year that random games reach."""
    rng, spent, counts = random.Random(1), {}, {}
    for seed in range(games):
        game = khgame.new_game(scenario, seed=seed)
        while game.decision is not None:
            year, began, decisions = game.state.year, time.process_time(), 0
            while (decision := game.decision) is not None and game.state.year == year:
                game.choose(rng.choice(decision.options).id)
                decisions += 1
            spent[year] = spent.get(year, 0) + time.process_time() - began
            counts[year] = counts.get(year, 0) + decisions
    return {year: spent[year] / counts[year] for year in spent}


def captain_game(seed):
    game, began = khgame.new_game("A", seed=seed), time.process_time()
    list(play_out(game, {seat: make_bot("captain", seed, seat) for seat in game.seats}))
    return time.process_time() - began


def marshal_cards(scenario):
    """The seconds that the marshal thinks for each of its cards in the first two years."""
    game, thought = khgame.new_game(scenario, seed=1), {}
    bots = {"christian": make_bot("marshal", 1), "muslim": make_bot("captain", 1)}
    while game.state.turn < 3:
        state, seat, began = game.state, game.decision.seat, time.process_time()
        game.choose(bots[seat].choose(Seat(game, seat)))
        if seat == state.active == "christian":
            card = state.turn, state.round
            thought[card] = thought.get(card, 0) + time.process_time() - began
    return list(thought.values())


def memory():
    rng = random.Random(1)
    for number in range(1, 10_001):
        play(khgame.new_game("A", seed=number), rng)
        if number in (1_000, 10_000):
            peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / (1024**2 if sys.platform == "darwin" else 1024)
            print(f"Peak memory after {number:,} games of A: {peak:.1f} MB")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=5)
    parser.add_argument("--memory", action="store_true", help="play 10,000 games and report peak memory instead")
    args = parser.parse_args()
    if args.memory:
        memory()
        return
    theirs, ours = [], {scenario: [] for scenario in SCENARIOS}
    for _ in range(args.rounds):
        theirs.append(catanatron(2))
        for scenario in SCENARIOS:
            game = mid_game(scenario)
            copying = {"clone": per_call(game.clone), "state": per_call(game.state.clone)}
            ours[scenario].append(random_play(scenario, 2) | copying)

    def middle(rounds):
        return {key: median(each[key] for each in rounds) for key in rounds[0]}

    other = middle(theirs)
    print(
        f"Catanatron: {other['decisions']:,.0f} decisions/s, {other['actions']:,.0f} actions/s with forced ones,"
        f" copy {other['copy'] * 1e6:.1f} us"
    )
    for scenario in SCENARIOS:
        own = middle(ours[scenario])
        print(
            f"{scenario}: {own['decisions']:,.0f} decisions/s"
            f" ({own['decisions'] / other['decisions']:.2f}x its decisions,"
            f" {own['decisions'] / other['actions']:.2f}x its actions), {own['length']:.0f} decisions a game,"
            f" {own['games']:.0f} games/s; clone {own['clone'] * 1e6:.2f} us ({own['clone'] / other['copy']:.3f}x),"
            f" state copy {own['state'] * 1e6:.2f} us ({own['state'] / other['copy']:.3f}x)"
        )
    years = cost_by_year("C")
    print("C, us a decision:", ", ".join(f"{year} {cost * 1e6:.1f}" for year, cost in years.items()))
    games = [captain_game(seed) for seed in range(20)]
    print(f"A between captains: median {median(games):.2f} s, slowest of 20 {max(games):.2f} s")
    cards = [seconds for scenario in SCENARIOS for seconds in marshal_cards(scenario)]
    print(f"Marshal, over {len(cards)} cards: mean {mean(cards):.2f} s, longest {max(cards):.2f} s")


if __name__ == "__main__":
    main()
