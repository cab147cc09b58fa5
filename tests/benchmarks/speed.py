"""How quick the rules and the bots are, through the public API, beside Catanatron or an earlier commit.

    .venv/bin/python tests/benchmarks/speed.py [--against REV] [--catanatron] [--memory]

The two take many short turns, and every figure is in CPU time.
"""

import argparse
import json
import subprocess
import venv
from collections import defaultdict
from itertools import product
from statistics import mean, median

from versions import HERE, ROOT, Samples, add_against, in_turns, row, versions

ENVIRONMENT = ROOT / ".benchmarks" / "catanatron"
SCENARIOS = ("A", "D", "H", "hastings")
#: The length of a turn of random play, in seconds.
TURN = 0.2
SKIRMISHES = "bisignano", "olivento", "san-martino", "cerami"
CHAPTERS = "chronicle-begins", "merchants-of-the-levant", "my-vassals-vassal", "crescent-rises"


def start_catanatron():
    python = ENVIRONMENT / "bin" / "python"
    if not (ENVIRONMENT / "ready").exists():
        venv.create(ENVIRONMENT, with_pip=True, clear=True)
        subprocess.run([python, "-m", "pip", "install", "--quiet", "catanatron"], check=True)
        (ENVIRONMENT / "ready").touch()
    return subprocess.Popen(
        [python, HERE / "catanatron_side.py"], stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True
    )


def beside_catanatron(today, rounds):
    """Each turn of ours is compared with the turn of Catanatron's just before it, so that both meet the same noise."""
    ratios = defaultdict(list)
    with start_catanatron() as catanatron:
        for turn, scenario in product(range(rounds), (*SCENARIOS, "great-siege", *SKIRMISHES, *CHAPTERS)):
            print(json.dumps([turn, TURN]), file=catanatron.stdin, flush=True)
            theirs, actions, _ = json.loads(catanatron.stdout.readline())
            ours, decisions, _ = today.call("random_play", scenario, turn, TURN)
            ratios[scenario].append((decisions / ours) / (actions / theirs))
    for scenario, found in ratios.items():
        row(f"Decisions a second in {scenario}, over Catanatron's actions", [median(found)])


def random_play(compared, rounds):
    samples = Samples(compared)
    for turn in range(rounds):
        for scenario in SCENARIOS:
            for version in in_turns(compared, turn):
                seconds, decisions, games = version.call("random_play", scenario, turn, TURN)
                clone, state = version.call("copying", scenario)
                samples.add(version, f"Random play in {scenario}, us a decision", seconds / decisions * 1e6)
                samples.add(version, f"  decisions a game of {scenario}", decisions / games)
                samples.add(version, f"  us to clone a game of {scenario}", clone * 1e6)
                samples.add(version, f"  us to copy a state of {scenario}", state * 1e6)
    samples.print_all()
    years = [list(version.call("cost_by_year", "C", 5 * rounds).values()) for version in compared]
    row("Random play in C, dearest year over cheapest", [max(each) / min(each) for each in years])


def bots(compared, rounds, marshal):
    samples = Samples(compared)
    for scenario, games in (("A", rounds), ("hastings", rounds // 4 + 1)):
        for seed in range(games):
            for version in in_turns(compared, seed):
                samples.add(version, f"{scenario} between captains", version.call("captain_game", scenario, seed))
        samples.print(f"{scenario} between captains", mean, ", s a game")
    if marshal:
        cards = [
            [each for scenario in "ADH" for each in version.call("marshal_cards", scenario)] for version in compared
        ]
        row("The marshal, s a card", [mean(each) for each in cards])
        row("  longest", [max(each) for each in cards])


def main():
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    add_against(parser)
    parser.add_argument("--rounds", type=int, default=20)
    parser.add_argument("--catanatron", action="store_true", help="compare random play with Catanatron's instead")
    parser.add_argument("--marshal", action="store_true", help="time the marshal too, which takes minutes")
    parser.add_argument("--memory", action="store_true", help="play 10,000 games and report peak memory instead")
    args = parser.parse_args()
    with versions(args.against) as compared:
        if args.memory:
            for seeds in ((0, 1_000), (1_000, 10_000)):
                peaks = [version.call("peak_megabytes", seeds) for version in compared]
                row(f"Peak memory after {seeds[1]:,} games of A, MB", peaks)
            return
        if args.catanatron:
            beside_catanatron(compared[0], args.rounds)
            return
        random_play(compared, args.rounds)
        bots(compared, args.rounds, args.marshal)
        row("Peak memory, MB", [version.call("peak_megabytes") for version in compared])


if __name__ == "__main__":
    main()
