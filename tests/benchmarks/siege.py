"""How sieges of Malta go between bots, and how one-idea plans fare against the captain.

.venv/bin/python tests/benchmarks/siege.py [SCENARIO]... [--tricks]
"""

import argparse
import os
from functools import partial
from statistics import mean, median

from attrs import evolve

import khgame
from khgame import catalog
from khgame.bots import BOTS, make_bot
from khgame.bots.captain import Captain
from khgame.games.malta.bot import approaches, strategy
from khgame.games.malta.bot.intent import Intent
from khgame.games.malta.entries import Fell, HourBegan, WeekBegan
from khgame.games.malta.words import DAWN
from khgame.lab.batch import each_seed, interval, play_out


def storm_every_week(state):
    open = [id for id in approaches.objectives(state) if strategy.is_open(state, id)]
    return {"start": DAWN, "targets": tuple(open[:1])} if open else {}


def never_withdraw(state):
    """Every unit that can be spared from a quiet strongpoint goes to one that is attacked."""
    *others, _ = approaches.objectives(state)
    front, troops = [id for id in strategy.front(state) if id in others], len(state.troops(state.units("christian")))
    spare = troops - strategy.HOME_GUARD * (len(others) - len(front))
    return {"garrisons": {id: min(spare // len(front), strategy.FULL) for id in front}}


def hold_only_the_last(state):
    *others, last = approaches.objectives(state)
    return {"garrisons": {last: 99, **dict.fromkeys(others, 0)}}


TRICKS = {storm_every_week: "muslim", never_withdraw: "christian", hold_only_the_last: "christian"}


class Trick(Captain):
    """The captain, but for what it means to do each week."""

    def __init__(self, seed, idea):
        super().__init__(seed)
        self._idea = idea

    def _decide(self, seat, game, options):
        state = game.state
        if game.decision.kind in ("track", "redeploy") and not state.acted:
            self._plan = evolve(Intent(state.week), **self._idea(state))
        return super()._decide(seat, game, options)


def play(scenario, player, trick, seed):
    game = khgame.new_game(scenario, seed=seed)
    bots = {
        seat: Trick(seed, trick) if TRICKS.get(trick) == seat else make_bot(player, seed, seat) for seat in game.seats
    }
    list(play_out(game, bots))
    falls, hours, week = {}, 0, 0
    for entry in game.view(None).entries():
        week = entry.week if isinstance(entry, WeekBegan) else week
        hours += isinstance(entry, HourBegan)
        if isinstance(entry, Fell):
            falls[entry.strongpoint] = week
    stormed = ("strongpoints", "st-angelo", "stormed") in game.rules.digest(game.state, 0).counts
    return game.result.winners[0], falls, hours, stormed


def share(played, seat):
    wins = sum(winner == seat for winner, *_ in played)
    return "{:.0%} ({:.0%} to {:.0%})".format(wins / len(played), *interval(wins, len(played)))


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("scenarios", nargs="*", default=list(catalog.RULESETS["malta"].scenarios()))
    parser.add_argument("--games", type=int, default=200)
    parser.add_argument("--seed", type=int, default=100_000, help="the first; tuning uses seeds below this default")
    parser.add_argument("--player", choices=BOTS, default="captain")
    parser.add_argument("--tricks", action="store_true", help="what each idea wins, in the Great Siege")
    parser.add_argument("--jobs", type=int, default=os.cpu_count())
    args = parser.parse_args()

    def games(scenario, trick=None):
        return list(
            each_seed(partial(play, scenario, args.player, trick), range(args.seed, args.seed + args.games), args.jobs)
        )

    for trick, seat in TRICKS.items() if args.tricks else ():
        print(f"{trick.__name__}, as the {seat}: wins {share(games('great-siege', trick), seat)}", flush=True)
    for scenario in () if args.tricks else args.scenarios:
        played = games(scenario)
        falls = [each for _, each, _, _ in played]
        weeks = {
            "St Elmo falls": [each.get("st-elmo", 99) for each in falls],
            "the second town": [max(each.get("birgu", 99), each.get("senglea", 99)) for each in falls],
            "the Muslim wins": [max(each.values()) for winner, each, _, _ in played if winner == "muslim"] or [99],
        }
        print(
            f"{scenario}: the Muslim wins {share(played, 'muslim')}; median weeks:",
            ", ".join(f"{name} {median(each):g}" for name, each in weeks.items() if median(each) < 50),
            f"; median hours {median(hours for _, _, hours, _ in played):g}",
            f"; St Angelo is stormed in {mean(stormed for *_, stormed in played):.0%}",
            flush=True,
        )


if __name__ == "__main__":
    main()
