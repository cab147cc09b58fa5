"""Fits the score by which Norman Conquests' marshal compares positions, and writes data/norman/score.toml.

    .venv/bin/python scripts/fit_norman_score.py --games 16000

Captains play each other, in the shipped battles and in made-up ones. At each Activation their weights are shaken
afresh, and now and then they take another stance or another of the marshal's choices, so that the score meets the
positions that a search would. A network gives the chance of winning for a side that is about to act; before a try to
continue, that is mixed with the chance if the try fails. Its target is what the score comes to over the next few
positions, less the luck of the dice on the way. Several networks are fitted side by side, and their mean is written.
"""

import argparse
import os
from random import Random
from typing import NamedTuple

import numpy as np
from adam import Adam
from attrs import asdict
from fit_norman_captain import HELD_OUT, SCENARIOS
from made_up_battles import made_up_game

import khgame
from khgame.engine.log import newest
from khgame.games.norman.bot import luck, scoring
from khgame.games.norman.bot.features import scale, turns
from khgame.games.norman.bot.orders import Plan
from khgame.games.norman.bot.policy import NormanPolicy
from khgame.games.norman.bot.shaking import moved
from khgame.games.norman.bot.weights import Weights, fitted
from khgame.games.norman.rules import flight
from khgame.lab.batch import each_seed

#: How often the weights are shaken, and by how much of a step; and how often it takes a choice or a stance at random.
SHAKEN, SHAKE, STRAYING = 0.7, 1, 0.1
#: Each later position's surprise counts this share of the one before.
TRACE = 0.6
#: How many networks there are, the hidden units of each, and how often their targets are worked out.
NETWORKS, HIDDEN, ROUNDS = 3, 32, 8
#: In each round.
EPOCHS, BATCH, RATE, DECAY = 5, 512, 0.006, 0.15


class Position(NamedTuple):
    #: For each of two turns that may come: 1 if it is the first seat's and else -1, its chance, and its figures.
    signs: list
    chances: list
    figures: list
    #: What exits and objectives add to the logarithm of the first seat's odds.
    lead: float
    #: The first seat's luck on the way to the next: in combat, with the turn, and in each army's loss check.
    luck: list


def luck_since(start, state, seat):
    entries, broke = newest(state.log, state.logged - start.logged), [0, 0]
    for entry in filter(flight.is_loss_check, entries):
        broke[entry.seat != seat] += flight.broke(entry) - flight.break_chance(state, entry.seat)
    return [scale(start) * luck.in_combat(start, entries, seat), luck.with_the_turn(entries, seat), *broke]


def shaken(random):
    weights, by = asdict(fitted()), SHAKE * (random.random() < SHAKEN)
    return NormanPolicy(Weights(**moved(weights, {name: random.gauss(0, by) for name in weights})))


def play_on(game, random):
    """To the next choice of an Activation, or the end."""
    policies, plans = {seat: shaken(random) for seat in game.seats}, {}
    while True:
        state, decision = game.state, game.decision
        policy, plan, others = policies[decision.seat], plans.get(decision.seat), ()
        if decision.kind == "orders" and plan is None and random.random() < STRAYING:
            plan = Plan(state.active.battle, not policy.answer(state, decision.ids, None)[1].pressing)
        elif decision.kind != "orders" and random.random() < STRAYING:
            others = policy.alternatives(state, decision.ids, plan)
        answer = (random.choice(others).choice, plan) if others else policy.answer(state, decision.ids, plan)
        choice, plans[decision.seat] = answer
        game.choose(choice)
        if game.decision is None or policy.opens_plan(game.state):
            return


def position(start, state, first):
    coming = turns(start, start.stack[-1])
    seats, chances, figures = zip(*[*coming, coming[0]._replace(chance=0)][:2], strict=True)
    signs = [1 if seat == first else -1 for seat in seats]
    return Position(signs, chances, figures, scoring.lead_by_aims(start, first), luck_since(start, state, first))


def play(seed):
    """A game's positions, and the first seat's share of its result. Two battles in five are made up."""
    turn, number = divmod(seed, len(SCENARIOS))
    game = made_up_game(seed) if turn % 5 in (1, 3) else khgame.new_game(SCENARIOS[number], seed=seed)
    random, seen = Random(seed), []
    if not game.rules.policy.opens_plan(game.state):
        play_on(game, random)
    while game.decision:
        start = game.state
        play_on(game, random)
        seen.append(position(start, game.state, game.seats[0]))
    return seen, game.result.share(game.seats[0])


class Positions:
    """As arrays, with the figures scaled and a constant after them."""

    def __init__(self, games):
        positions = [each for seen, _ in games for each in seen]
        self.names = list(positions[0].figures[0])
        x = np.array([[[turn[name] for name in self.names] for turn in each.figures] for each in positions], np.float32)
        self.mean, self.spread = x.mean(axis=(0, 1)), np.maximum(x.std(axis=(0, 1)), 0.05)
        self.x = np.dstack([(x - self.mean) / self.spread, np.ones_like(x[..., :1])])
        self.signs, self.chances, self.leads, self.luck = (
            np.array([getattr(each, name) for each in positions], np.float32)
            for name in ("signs", "chances", "lead", "luck")
        )
        self.results = np.array([result for seen, result in games for _ in seen], np.float32)
        #: How many positions of its game come after each.
        self.left = np.array([at for seen, _ in games for at in reversed(range(len(seen)))])

    def odds(self, judged, at=slice(None)):
        """The logarithm of the first seat's, for each turn."""
        return (judged * self.signs[at] + self.leads[at, None]).clip(-15, 15)

    def targets(self, judged):
        """Each chance, with how it changes afterwards, less what luck accounts for; and what luck in combat adds."""
        odds = self.odds(judged)
        wins = logistic(odds)
        chances, (combat, turn, own, other) = (wins * self.chances).sum(axis=1), self.luck.T
        slope, swing = chances * (1 - chances), (wins[:, 0] - wins[:, 1]) * self.signs[:, 0]
        lucks = np.c_[combat * slope, turn * slope, turn * swing, own, own * chances, other, other * chances]
        misses = np.where(self.left, np.roll(chances, -1), self.results) - chances
        shares = np.linalg.lstsq(lucks, misses, rcond=None)[0]
        misses -= lucks @ shares
        for at in range(1, self.left.max() + 1):
            misses[self.left == at] += TRACE * misses[np.roll(self.left == at, 1)]
        return chances + misses, shares[0]


def logistic(odds):
    return 1 / (1 + np.exp(-odds))


class Network:
    def __init__(self, inputs, seed):
        self._random = np.random.default_rng(seed)
        parts = np.zeros(inputs), self._random.normal(0, 0.06, (inputs, HIDDEN)), self._random.normal(0, 0.1, HIDDEN)
        self.direct, self.first, self.last = parts = [each.astype(np.float32) for each in parts]
        self._adam = Adam(parts)

    def judged(self, x):
        return x @ self.direct + np.maximum(x @ self.first, 0) @ self.last

    def learn(self, positions, targets):
        count = len(targets) // BATCH + 1
        batches = [at for _ in range(EPOCHS) for at in np.array_split(self._random.permutation(len(targets)), count)]
        for step, at in enumerate(batches, 1):
            x = positions.x[at].reshape(2 * len(at), -1)
            hidden = np.maximum(x @ self.first, 0)
            wins = logistic(positions.odds((x @ self.direct + hidden @ self.last).reshape(-1, 2), at))
            chances = (wins * positions.chances[at]).sum(axis=1).clip(1e-5, 1 - 1e-5)
            miss = (chances - targets[at]) / (chances * (1 - chances)) / len(at)
            pull = (miss[:, None] * positions.chances[at] * positions.signs[at] * wins * (1 - wins)).ravel()
            slopes = pull @ x, x.T @ (pull[:, None] * self.last * (hidden > 0)), pull @ hidden
            self._adam.step(slopes, RATE * min(step / 30, 1) * (1 - step / len(batches)), (0, DECAY, DECAY))


def fit(positions):
    """The first round's targets are the results."""
    networks, targets = [Network(positions.x.shape[2], seed) for seed in range(NETWORKS)], positions.results
    for _ in range(ROUNDS):
        for network in networks:
            network.learn(positions, targets)
        targets, of_luck = positions.targets(np.mean([each.judged(positions.x) for each in networks], axis=0))
    return networks, of_luck


def write(networks, of_luck, positions):
    def row(weights):
        return f"[{', '.join(f'{each:.4f}' for each in weights)}]"

    rows = np.column_stack([np.mean([each.direct for each in networks], axis=0), *(each.first for each in networks)])
    figures = rows[:-1] / positions.spread[:, None]
    lines = [
        "# Written by scripts/fit_norman_score.py. For each figure, what it adds to the logarithm of the odds",
        "# of the side that is about to act, and then to each hidden unit. `hidden` is what each of those adds,",
        "# where it is above nothing. `luck` is what a flight point of luck adds.",
        f"luck = {of_luck:.2f}",
        f"hidden = {row(np.concatenate([each.last for each in networks]) / len(networks))}",
        f"constant = {row(rows[-1] - positions.mean @ figures)}",
        "",
        "[figures]",
        *(f'"{name}" = {row(weights)}' for name, weights in zip(positions.names, figures, strict=True)),
    ]
    scoring.FILE.write_text("\n".join(lines) + "\n", encoding="utf-8")


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--seed", type=int, default=20_000, help="the first")
    parser.add_argument("--games", type=int, default=16_000)
    parser.add_argument("--jobs", type=int, default=os.cpu_count())
    args = parser.parse_args()
    if args.seed + args.games > HELD_OUT:
        parser.error(f"seeds from {HELD_OUT:,} are kept for measuring")
    positions = Positions(list(each_seed(play, range(args.seed, args.seed + args.games), args.jobs)))
    print(f"{args.games:,} games, and {len(positions.x):,} positions")
    write(*fit(positions), positions)


if __name__ == "__main__":
    main()
