"""Fits the networks that correct the Norman captain's estimates, and writes data/norman/corrections.toml.

    .venv/bin/python scripts/fit_norman_corrections.py trials --seed 1000 --games 500

Captains play each other, in the shipped battles and in made-up ones. Each Activation is also played in other ways, with
the same dice: with other shots, other attacks, or other places for the rest. The networks learn how far the differences
in the marshal's score are from those that the captain expected. The trials are kept in the folder, and all that are
there are fitted, so that a run with other seeds adds what the corrected captain has tried. A change to the figures
needs an empty folder.
"""

import argparse
import os
import pickle
from collections import defaultdict
from functools import partial
from math import exp
from pathlib import Path
from random import Random

import numpy as np
from fit_norman_captain import HELD_OUT, SCENARIOS
from made_up_battles import made_up_game
from sum_fitting import Comparison, Row, Trial, fit

import khgame
from khgame.bots import Seat
from khgame.bots.trials import spread_worlds
from khgame.engine.frozen import evolve
from khgame.games.norman.bot import corrections, features, scoring
from khgame.games.norman.bot.attack_figures import AttackFigures
from khgame.games.norman.bot.orders import ATTACKING, SHOOTING, WITHDRAWING, Orders
from khgame.games.norman.bot.policy import NormanPolicy
from khgame.games.norman.bot.posts import in_marching_order, together
from khgame.games.norman.bot.scouting import Scout
from khgame.games.norman.bot.survey import Survey
from khgame.games.norman.bot.weights import fitted
from khgame.lab.batch import each_seed

POLICY = NormanPolicy()
#: The most ways in which each part of an Activation is played.
WAYS = {SHOOTING: 5, ATTACKING: 7, WITHDRAWING: 9}
#: How often a unit takes another place of its shortlist, and by how many flight points one is then e times as likely.
STRAYING, CHOOSINESS = 0.55, 0.35
#: Beyond this score a battle is as good as over.
SETTLED = 11
#: What an estimated flight point adds to the score of an even battle. A miss beyond `MOST_MISS` counts no more.
SCORE_A_POINT, MOST_MISS = 0.25, {"attacks": 0.4, "places": 0.15}
#: The share of each correction that is kept. The score is fitted to the shipped battles, and in others the whole of
#: them lost more than it gained.
TRUST = 0.7
HIDDEN = {"attacks": 10, "places": 16}
HEADER = "# Written by scripts/fit_norman_corrections.py, for bot/corrections.py."


class Straying(Orders):
    """It notes each place that it takes while shooting, or else afterwards, and with `random` often takes another."""

    def __init__(self, game, plan, shooting, random, taken):
        super().__init__(Survey(game.state, game.decision.seat, fitted()), game.decision.ids, plan)
        self._shooting, self._random, self._taken = shooting, random, taken

    def pick(self, id, places):
        place = super().pick(id, places)
        if (self.plan.stage == SHOOTING) == self._shooting:
            if self._random and len(places) > 1 and self._random.random() < STRAYING:
                others = [each for each in places if each is not place]
                place = self._random.choices(others, [exp(each.value / CHOOSINESS) for each in others])[0]
            figures = self.place_figures()
            row = Row("place", [*figures.of_place(id, place).values(), *figures.setting().values()], [1])
            self._taken[id, place.hex, place.target] = place.value, row
        return place


def score_after(game, seat, plan, start):
    """Of the rest of the Activation, as captains play it."""
    plans = {seat: plan}
    while (decision := game.decision) and not POLICY.opens_plan(game.state):
        choice, plans[decision.seat] = POLICY.answer(game.state, decision.ids, plans.get(decision.seat))
        game.choose(choice)
    return POLICY.trial_score(game.state, seat, start)


def place_trials(world, plan, random, part):
    seat, tried = world.decision.seat, set()
    for way in range(WAYS[part]):
        game, own, taken = world.clone(), plan, {}
        while (
            (decision := game.decision)
            and not POLICY.opens_plan(game.state)
            and (part != SHOOTING or own.stage <= part)
        ):
            if decision.kind == "orders":
                giving = Straying(game, own, part == SHOOTING, random if way else None, taken)
                choice, own = giving.next(), giving.plan
            elif game.state.active.phase == "shock":
                break
            else:
                choice = POLICY.answer(game.state, decision.ids, own)[0]
            game.choose(choice)
        if not taken:
            return
        if tuple(taken) not in tried:
            tried.add(tuple(taken))
            rows = [row for _, row in taken.values()]
            yield Trial(sum(value for value, _ in taken.values()), rows, score_after(game, seat, own, world.state))


def attack_rows(survey, plan, posts):
    figures, fights, repulses = AttackFigures(survey, plan.battle, plan.pressing), defaultdict(list), defaultdict(float)
    posts = [post for post in together(posts)[0] if post.target]
    setting = figures.setting().values()
    for post in posts:
        for target in post.targets:
            fights[target].append(post.blow)
    for target, blows in fights.items():
        odds = figures.odds(fight := survey.values.fights.fight(blows, target), target)
        yield Row("enemy", [*figures.of_enemy(target).values(), *setting], figures.fight_terms(blows, fight, odds))
        for blow in blows:
            repulses[blow.unit] += figures.repulse_term(blow.unit, odds)
    for post in posts:
        of_hex, of_unit = figures.post_terms(post)
        yield Row("hex", [*figures.of_hex(post.blow.hex).values(), *setting], [*of_hex, repulses[post.blow.unit]])
        yield Row("unit", [*figures.of_unit(post.blow.unit).values(), *setting], of_unit)


def attack_trials(world, plan, random):
    """The captain's plan, variations on it, and the plan without one of its attacks."""
    seat, state = world.decision.seat, world.state
    survey = Survey(state, seat, fitted())
    giving = Orders(survey, world.decision.ids, plan)
    planner, uncorrected = giving.planner(), giving.planner(Scout)
    _, best = planner.plan(thorough=True)
    varied = [posts for _, posts in planner.variations(best, random, 2 * WAYS[ATTACKING])]
    ways = [(posts, frozenset()) for posts in (best, *varied[: WAYS[ATTACKING] - 2])]
    if best:
        spared = random.choice(best).target
        fewer = [post for post in best if post.target != spared]
        ways.append((fewer, frozenset(together(best)[1] - together(fewer)[1])))
    for posts, spared in ways:
        own = evolve(plan, going=in_marching_order(state, posts), spared=spared)
        rows = list(attack_rows(survey, plan, posts))
        yield Trial(uncorrected.gain(posts), rows, score_after(world.clone(), seat, own, state))


def steepness(state, score):
    """How much more a flight point moves the score here than in the middle of an even battle."""
    return max(1 - (score / scoring.WIN / 1.2) ** 2, 0.25) * features.scale(state) / features.USUAL_SCALE


def compared(game, plan, part, random):
    world = next(spread_worlds(Seat(game, game.decision.seat), random.getrandbits(32), POLICY.die))
    if part == ATTACKING:
        plan = evolve(plan, stage=part, skipped=frozenset(), going=None)
    trials = attack_trials(world, plan, random) if part == ATTACKING else place_trials(world, plan, random, part)
    first = next(trials, None)
    if first is None or abs(first.score) > SETTLED:
        return None
    trials = [first, *trials]
    return Comparison(steepness(world.state, np.mean([each.score for each in trials])), trials)


def play(parts, made_up, seed):
    """The comparisons from one game, each with what it is about."""
    shipped = made_up <= Random(-seed).random()
    game = khgame.new_game(SCENARIOS[seed % len(SCENARIOS)], seed=seed) if shipped else made_up_game(seed)
    random, plans, found = Random(seed), {}, []
    while decision := game.decision:
        state, before = game.state, plans.get(decision.seat)
        choice, plans[decision.seat] = POLICY.answer(state, decision.ids, before)
        if decision.kind == "orders":
            _, before = POLICY.resumed(state, state.stack[-1], before)
            for part in parts:
                reached = before.stage < part <= plans[decision.seat].stage
                if reached and (each := compared(game, before, part, random)) and len(each.trials) > 1:
                    found.append(("attacks" if part == ATTACKING else "places", each))
        game.choose(choice)
    return found


def write(networks):
    def rows(matrix):
        return ["[", *(f"  [{', '.join(f'{each:.4f}' for each in row)}]," for row in matrix.T), "]"]

    lines = [HEADER]
    for name, (hidden, terms) in networks.items():
        lines += ["", f"[{name}]", "hidden = " + "\n".join(rows(hidden)), "terms = " + "\n".join(rows(TRUST * terms))]
    corrections.FILE.write_text("\n".join(lines) + "\n", encoding="utf-8")


def main():
    parts = {"shots": SHOOTING, "attacks": ATTACKING, "places": WITHDRAWING}
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("folder", type=Path, help="of this script's own trials; they are pickles, so trust no others")
    parser.add_argument("--seed", type=int, default=1000, help="the first")
    parser.add_argument("--games", type=int, default=500)
    parser.add_argument("--parts", nargs="+", choices=parts, default=parts, help="of an Activation, to be varied")
    parser.add_argument("--made-up", type=float, default=0.6, help="the share of the games that are made-up battles")
    parser.add_argument("--jobs", type=int, default=os.cpu_count())
    args = parser.parse_args()
    if args.seed + args.games > HELD_OUT:
        parser.error(f"seeds from {HELD_OUT:,} are kept for measuring")
    args.folder.mkdir(exist_ok=True)
    seeds, work = (
        range(args.seed, args.seed + args.games),
        partial(play, [parts[each] for each in args.parts], args.made_up),
    )
    for seed, found in zip(seeds, each_seed(work, seeds, args.jobs), strict=True):
        (args.folder / f"{seed}.pickle").write_bytes(pickle.dumps(found))
    kept, networks = (
        [each for file in sorted(args.folder.glob("*.pickle")) for each in pickle.loads(file.read_bytes())],
        {},
    )
    for about, hidden in HIDDEN.items():
        comparisons = [each for what, each in kept if what == about]
        print(
            f"{len(comparisons):,} comparisons of {about}, in {sum(len(each.trials) for each in comparisons):,} trials"
        )
        networks |= fit(comparisons, hidden, SCORE_A_POINT, MOST_MISS[about])
    write(networks)


if __name__ == "__main__":
    main()
