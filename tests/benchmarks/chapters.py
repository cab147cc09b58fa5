"""Plays Outremer's chapters between bots, and prints the figures by which its house rules are judged.

.venv/bin/python tests/benchmarks/chapters.py [CHAPTER]... [--states A,B] [--games N] [--players A,B]
"""

import argparse
from collections import Counter, defaultdict
from functools import partial
from statistics import fmean

from attrs import evolve

from khgame import catalog
from khgame.bots import make_bot
from khgame.bots.captain import Captain
from khgame.engine.log import total
from khgame.games.outremer.bot.policy import OutremerPolicy
from khgame.games.outremer.bot.weights import WEIGHTS
from khgame.games.outremer.rules import scoring
from khgame.games.outremer.view import OUTER
from khgame.lab import batch

#: A script weighs its own road to victory this much more, and the others this much less.
MORE, LESS = 1.6, 0.6
ROADS = {"conquest": ("city", "tactic"), "piety": ("holy_land", "step"), "building": ("building", "raising")}


class Scripted(Captain):
    """A captain with other weights, and only such options as `allows` lets through, where there are any."""

    def __init__(self, seed, weights=WEIGHTS, allows=lambda option: True):
        super().__init__(seed)
        self._policy, self._allows = OutremerPolicy(weights), allows

    def _decide(self, seat, game, options):
        allowed = tuple(filter(self._allows, options)) or options
        return self._policy.answer(game.state_for(seat.name), allowed, self._plan)


def leaning(road):
    factors = {name: MORE if each == road else LESS for each, names in ROADS.items() for name in names}
    return partial(
        Scripted, weights=evolve(WEIGHTS, **{name: getattr(WEIGHTS, name) * by for name, by in factors.items()})
    )


SCRIPTS = {
    **{road: leaning(road) for road in ROADS},
    # It never marches out, and sends no bishop abroad.
    "turtle": partial(
        Scripted, weights=evolve(WEIGHTS, city=0), allows=lambda option: not option.startswith(("march", "move"))
    ),
    "always outer": partial(Scripted, allows=lambda option: not option.startswith("plan") or OUTER in option),
    "never outer": partial(Scripted, allows=lambda option: OUTER not in option),
}


def play(chapter, options, players, seed):
    """The players take each seat in turn, by the seed."""
    game = catalog.new_game(chapter, seed, options)
    named = {seat: players[(at + seed) % len(players)] for at, seat in enumerate(game.seats)}
    bots = {
        seat: SCRIPTS[name](seed) if name in SCRIPTS else make_bot(name, seed, seat) for seat, name in named.items()
    }
    spaces = dict(game.state.shields)
    for _ in batch.play_out(game, bots):
        pass
    state, winners = game.state, scoring.winners(game.state)
    seats = {
        seat: {
            "player": named[seat],
            "space": spaces[seat],
            "won": (seat in winners) / max(len(winners), 1),
            "score": total(score.parts),
            "bull": (game.content.scenario.bulls[state.bulls[seat]].number, max(score.conditions)),
        }
        for seat, score in state.scores.items()
    }
    united = sum(each["score"] for each in seats.values()) >= game.content.united_target(state.round)
    deeds = Counter()
    for (topic, row, _), count in game.rules.digest(state, 0).counts.items():
        deeds[row] += count * (topic == "deeds") / len(seats)
    return {"round": state.round, "endings": state.endings, "united": united, "seats": seats, "deeds": +deeds}


def shares(games, key):
    won = defaultdict(list)
    for game in games:
        for seat, facts in game["seats"].items():
            won[key(seat, facts)].append(facts["won"])
    return ", ".join(f"{name} {fmean(each):.0%}" for name, each in sorted(won.items()))


def report(games, cooperative, several):
    def often(test):
        return f"{fmean(map(bool, map(test, games))):.1%}"

    seats = [facts | {"round": game["round"]} for game in games for facts in game["seats"].values()]
    if cooperative:
        zengi, lost = (lambda game: "zengi" in game["endings"]), (lambda game: "defeated" in game["endings"])
        both = often(lambda game: zengi(game) and game["united"] and not lost(game))
        print(f"  Zengi destroyed {often(zengi)}, united {often(lambda game: game['united'])}, both {both}")
    elif several:
        print("  Wins by player:", shares(games, lambda seat, facts: facts["player"]))
    else:
        print("  Wins by state:", shares(games, lambda seat, facts: seat))
        print("  By starting space:", shares(games, lambda seat, facts: facts["space"]))
    endings = (
        f"{each} {often(lambda game, each=each: each in game['endings'])}"
        for each in ("supremacy", "sanctity", "time", "defeated")
    )
    print(f"  Endings: {', '.join(endings)}; before round 4 {often(lambda game: game['round'] < 4)}")
    rounds, score = fmean(game["round"] for game in games), fmean(each["score"] / each["round"] for each in seats)
    bulls = defaultdict(list)
    for each in seats:
        bulls[each["bull"][0]].append(each["bull"][1])
    print(
        f"  Rounds {rounds:.1f}, score a round {score:.1f}. Bulls:",
        *(f"{n}:{fmean(each):.1f}" for n, each in sorted(bulls.items())),
    )
    deeds = sum((game["deeds"] for game in games), Counter())
    print(
        "  A state's deeds:",
        ", ".join(f"{name} {count / len(games):.1f}" for name, count in sorted(deeds.items())),
        flush=True,
    )


def main():
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("chapters", nargs="*", default=list(catalog.RULESETS["outremer"].scenarios()))
    parser.add_argument("--states", action="append", help="give it again for another group; all four by default")
    parser.add_argument("--terrain", action="store_true")
    parser.add_argument("--players", default="captain", help=f"with commas between: bots, or {', '.join(SCRIPTS)}")
    parser.add_argument("--games", type=int, default=200)
    parser.add_argument("--seed", type=int, default=100_000)
    parser.add_argument("--jobs", type=int, default=1)
    args = parser.parse_args()
    players = args.players.split(",")
    for chapter in args.chapters:
        for states in args.states or [None]:
            options = {"terrain": args.terrain} | ({"states": states} if states else {})
            print(f"{chapter}, {states or 'four states'}, {args.games} games")
            seeds = range(args.seed, args.seed + args.games)
            games = list(batch.each_seed(partial(play, chapter, options, players), seeds, args.jobs))
            report(games, catalog.open_scenario(chapter)[1].cooperative, len(set(players)) > 1)


if __name__ == "__main__":
    main()
