"""How Guiscard goes between bots: balance, what each mechanism is worth, one-idea players, and fights on drill.

.venv/bin/python tests/benchmarks/campaign.py [SCENARIO]... [--without | --tricks | --drill]
"""

import argparse
import os
import time
from collections import Counter
from functools import partial
from random import Random
from statistics import mean, median, stdev

import khgame
from khgame import catalog
from khgame.bots import BOTS, make_bot
from khgame.bots.captain import Captain
from khgame.games.guiscard.content.men import Man, company
from khgame.games.guiscard.lab.stats import DEEDS
from khgame.games.guiscard.rules import victory
from khgame.games.guiscard.rules.fight import sequence
from khgame.games.guiscard.state import GuiscardState
from khgame.lab.batch import each_seed, interval, play_out

#: The options that make up each mechanism, by how they begin.
MECHANISMS = {
    "loads and convoys": ("give:",),
    "transfers": ("receive:",),
    "reorganising": ("from:",),
    "ransom": ("ransom:",),
    "hiring": ("hire:",),
    "recruiting": ("recruit",),
    "tribute": ("tribute",),
    "assault": ("assault",),
    "siege": ("wait",),
    "loot": ("loot",),
    "the fleet": ("sail:",),
    "refusing combat": ("refuse",),
}


class Without(Captain):
    """The captain, with some options kept from him wherever there is another."""

    def __init__(self, seed, banned):
        super().__init__(seed)
        self._banned = banned

    def _decide(self, seat, game, options):
        allowed = tuple(each for each in options if not each.startswith(self._banned)) or options
        choice, plan = super()._decide(seat, game, allowed)
        return choice if choice in allowed else allowed[0], plan


class GreatArmy(Captain):
    """Every group marches to the largest, and joins it."""

    def _decide(self, seat, game, options):
        state, kind = game.state, game.decision.kind
        host = max(
            (each for each in state.groups if each.seat == seat.name), key=lambda each: len(each.men), default=None
        )
        joiners = [
            each
            for each in state.groups
            if host and each.seat == seat.name and each is not host and 0 < len(each.men) <= 30 - len(host.men)
        ]
        if kind == "reorganise":
            able = (f"from:{each.number}" for each in joiners if each.hex == host.hex and each.loads + host.loads <= 6)
            return next((each for each in able if each in options), "done"), None
        if kind == "detach":
            return next(each for each in ("all", f"into:{host.number}", "cancel") if each in options), None
        if kind == "land":
            return options[-1], None
        if kind == "march" and any(each.number == game.decision.sheet for each in joiners):
            away, foes = (
                state.content.country.distances(host.hex),
                {each.hex for each in state.groups if each.seat != seat.name},
            )
            hexes = {each: each[3:] for each in options if each.startswith("to:") and each[3:] not in foes}
            return min(hexes := {"done": game.decision.place, **hexes}, key=lambda each: away[hexes[each]]), None
        return super()._decide(seat, game, options)


TRICKS = {"one great army": GreatArmy, "never summoning": partial(Without, banned=("summon",))}


def play(scenario, player, own, special, seed):
    game = khgame.new_game(scenario, seed=seed)
    list(play_out(game, {seat: special(seed) if seat == own else make_bot(player, seed, seat) for seat in game.seats}))
    counts = Counter()
    for (topic, row, _), count in game.rules.digest(game.state, 0).counts.items():
        counts[row] += count * (topic != "places")
    return game.result.winners, victory.scores(game.state) if game.state.purses else {}, counts


def share(played, seat):
    wins = sum(seat in winners for winners, _, _ in played)
    return "{} {:.0%} ({:.0%} to {:.0%})".format(seat, wins / len(played), *interval(wins, len(played)))


def lead(scores, seat):
    return scores[seat] - mean(score for other, score in scores.items() if other != seat)


def drill(sizes, seed):
    """Two like companies of any people, on the flat: whether the attacker wins, the rounds, and the seconds."""
    content, random, began = catalog.open_scenario("popes-war")[1], Random(seed), time.process_time()
    men = company(content.charts, random.choice(list(content.charts.peoples)), random.choice(sizes) - 1)
    state, side = GuiscardState(key=str(seed)), [Man("commander", False, "A", 5), *men]
    state.content = content
    sequence.begin(state, "flat", 0, content.seats[:2], (2, 2), [[(man, 0) for man in side]] * 2)
    fight = sequence.run_on_drill(state)
    return fight.loser, fight.round, time.process_time() - began


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("scenarios", nargs="*", default=list(catalog.RULESETS["guiscard"].scenarios()))
    parser.add_argument("--games", type=int, default=200)
    parser.add_argument("--seed", type=int, default=100_000, help="the first; tuning uses seeds below this default")
    parser.add_argument("--player", choices=BOTS, default="captain")
    parser.add_argument("--without", action="store_true", help="the points that a seat loses without each mechanism")
    parser.add_argument("--tricks", action="store_true", help="what each one-idea player wins")
    parser.add_argument("--drill", action="store_true", help="even fights on the flat")
    parser.add_argument("--jobs", type=int, default=os.cpu_count())
    args = parser.parse_args()
    seeds = range(args.seed, args.seed + args.games)

    def games(scenario, own=None, special=None):
        return list(each_seed(partial(play, scenario, args.player, own, special), seeds, args.jobs))

    for men in (range(4, 31), [30]) if args.drill else ():
        won, rounds, seconds = zip(*each_seed(partial(drill, men), seeds, args.jobs), strict=True)
        last = rounds.count(10) / len(rounds)
        print(
            f"{men[0]} to {men[-1]} a side: the attacker wins {mean(won):.0%}, {last:.1%} reach round 10;"
            f" {mean(seconds):.3f} s,"
            f" at most {max(seconds):.3f}"
        )
    for scenario in () if args.drill else args.scenarios:
        seats = khgame.new_game(scenario).seats
        for name, special in TRICKS.items() if args.tricks else ():
            print(
                f"{scenario}, {name}:",
                ", ".join(share(games(scenario, seat, special), seat) for seat in seats),
                flush=True,
            )
        played = [] if args.tricks else games(scenario)
        for name, banned in MECHANISMS.items() if args.without else ():
            pairs = (
                (seat, *pair)
                for seat in seats
                for pair in zip(played, games(scenario, seat, partial(Without, banned=banned)), strict=True)
            )
            lost = [lead(whole[1], seat) - lead(short[1], seat) for seat, whole, short in pairs]
            print(
                f"{scenario}: {name} is worth {mean(lost):+.1f} ± {2 * stdev(lost) / len(lost) ** 0.5:.1f} points",
                flush=True,
            )
        if played and not args.without:
            counts = sum((each for _, _, each in played), Counter())
            print(f"{scenario}:", ", ".join(share(played, seat) for seat in seats))
            print(
                "  median scores:",
                *(f"{seat} {median(scores[seat] for _, scores, _ in played):+g}" for seat in played[0][1]),
            )
            print(
                "  a game:",
                ", ".join(f"{id} {counts[id] / len(played):.2f}" for id in ("fights", "long", *DEEDS) if counts[id]),
                flush=True,
            )


if __name__ == "__main__":
    main()
