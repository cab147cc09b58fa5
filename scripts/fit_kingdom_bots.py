"""Fit Kingdom of Heaven's bots by self-play: the marshal's forecast, and the weights of the captain's plans.

    .venv/bin/python scripts/fit_kingdom_bots.py --games 200

Captains play each other, and now and then take a plan at random. A network learns from each position who would come to
hold each stronghold, and is written to data/kingdom/forecast.toml. By that forecast, the change that followed each
plan is then regressed on the plan's terms, with the present weights as a prior, for data/kingdom/captain.toml. Keep the
files only if tests/benchmarks/strength.py shows a gain.
"""

import argparse
import os
from itertools import product
from random import Random
from typing import NamedTuple

import numpy as np
from network_fitting import Layers

import khgame
from khgame import catalog
from khgame.games.kingdom.bot import forecast, stakes, weights
from khgame.games.kingdom.bot.estimates import estimates_for
from khgame.games.kingdom.bot.features import Reading, held_by
from khgame.games.kingdom.bot.position import Evaluation
from khgame.games.kingdom.bot.scoring import ForetoldRace, lead
from khgame.games.kingdom.content.terms import CHRISTIAN, SIDES
from khgame.lab.batch import each_seed

SCENARIOS = list(catalog.RULESETS["kingdom"].scenarios())
#: Seeds from here on are kept for measuring.
HELD_OUT = 100_000
#: How often a card's plan is taken at random, and any other choice that the marshal would search.
STRAYING, STRAYING_BETWEEN = 0.2, 0.04
HIDDEN, EPOCHS = 56, 12
#: A target is the next position's, by this share, and for the rest the forecast there. That takes out most later luck.
TRACE, PLAN_TRACE = 0.85, 0.6
#: How far a weight is expected to be from its present value, and what a situation adds to it, as shares of that.
DOUBT, SITUATION_DOUBT = 0.4, 0.15


class Played(NamedTuple):
    scenario: str
    #: The state before each card, and the last.
    states: list
    #: For each card: its side, the side's situation, the terms of the plan that was played, and those of the best.
    plans: list
    #: For each row of the network: its position, stronghold and side, as numbers; and its figures.
    index: np.ndarray
    figures: np.ndarray


def play(number):
    scenario, seed = SCENARIOS[number % len(SCENARIOS)], number // len(SCENARIOS)
    game, random, following, states, plans = khgame.new_game(scenario, seed=seed), Random(number), {}, [], []
    policy = game.rules.policy
    while (decision := game.decision) is not None:
        state, seat = game.state, decision.seat
        if policy.opens_plan(state):
            found = policy.alternatives(state, decision.ids)
            odds = [1 / (3 + place) for place in range(len(found))]
            choice, following[seat], *_ = random.choices(found, odds)[0] if random.random() < STRAYING else found[0]
            states.append(state)
            plans.append((seat, Evaluation(state, seat).situation, following[seat].terms, found[0].plan.terms))
        elif random.random() < STRAYING_BETWEEN and (found := policy.alternatives(state, decision.ids)):
            choice, plan, *_ = random.choice(found)
            following[seat] = plan or following.get(seat)
        else:
            choice, following[seat] = policy.answer(state, decision.ids, following.get(seat))
        game.choose(choice)
    return Played(scenario, [bare(each) for each in (*states, game.state)], plans, *rows_of(states))


def bare(state):
    """Small enough to send from a worker."""
    copy = state.clone()
    copy.content, copy.log, copy.stack, copy.whispers = None, None, [], {}
    return copy


def rows_of(states):
    index, figures = [], []
    for number, state in enumerate(states):
        reading = Reading(state)
        war, scored = reading.war(), reading.estimates.scored
        for space, side, place in reading.rows():
            index.append((number, scored.index(space), SIDES.index(side)))
            figures.append(war[side] + place)
    return np.array(index, np.int16), np.array(figures, np.float16)


def dress(game):
    content = catalog.open_scenario(game.scenario)[1]
    for state in game.states:
        state.content = content
    return game


def holders(game):
    """By position, stronghold and side, whether it is held; and how many positions come before a Crusade is tested."""
    estimates = estimates_for(game.states[0].content)
    held = [[[held_by(state, space) == side for side in SIDES] for space in estimates.scored] for state in game.states]
    early = sum(state.turn < estimates.crusade.turn for state in game.states[:-1]) if estimates.crusade else 0
    return np.array(held, np.float32), early


def targets(game, held, early, foretold, trace):
    """For each row, what each `Fate` should have been. A row that comes after the Crusade has no `in_time`."""
    at, space, side = game.index.T
    end, ever, in_time = beliefs = np.repeat(held[None], 3, axis=0)
    for belief, column in zip(beliefs, (0, 2, 3), strict=True):
        belief[at, space, side] = foretold[:, column]
    theirs = held[at, space, 1 - side] > 0
    kept = at[theirs], space[theirs], 1 - side[theirs]
    end[kept] = np.maximum(1 - foretold[theirs, 0] - foretold[theirs, 1], 0)
    in_time[kept] = 1 - foretold[theirs, 3]
    in_time[early:] = held[early]
    for number in reversed(range(len(held) - 1)):
        beliefs[:, number] += trace * (beliefs[:, number + 1] - beliefs[:, number])
        ever[number] = np.maximum(ever[number], held[number])
    after = at + 1, space, side
    timely = np.where(at < early, in_time[after], np.nan)
    return np.stack([end[after], np.clip(1 - end[at + 1, space].sum(axis=1), 0, 1), ever[after], timely], axis=1)


def fit_network(games):
    """The layers, and their forecast for each game's rows."""
    x, ends = np.concatenate([game.figures for game in games]), np.cumsum([len(game.index) for game in games])[:-1]
    facts = [holders(game) for game in games]
    importance = np.concatenate([row_importance(game) for game in games])
    layers = Layers(x, HIDDEN, len(forecast.Fate._fields))
    for epoch in range(EPOCHS):
        foretold, trace = np.split(layers.chances(x), ends), 1 if epoch < 2 else TRACE
        y = np.concatenate(
            [targets(game, *fact, each, trace) for game, fact, each in zip(games, facts, foretold, strict=True)]
        )
        print(f"Epoch {epoch + 1}: loss {layers.learn(x, y, importance, 1 - epoch / EPOCHS):.4f}", flush=True)
    return layers, np.split(layers.chances(x), ends)


def row_importance(game):
    """A scenario with many small prizes must not drown the rest. Sieges and last cards are few, and decide games."""
    estimates, (at, space, _) = estimates_for(game.states[0].content), game.index.T
    worth = np.array([min(estimates.prize[each], 6) / 3 for each in estimates.scored], np.float32)
    besieged = np.array([[each in state.sieges for each in estimates.scored] for state in game.states])
    ending = np.exp([-stakes.rounds_left(state, state.content.scenario.turns) / 3 for state in game.states])
    return worth[space] * (1 + 2 * besieged[at, space]) * (1 + 2 * ending[at].astype(np.float32))


def fates_of(game, foretold):
    scored, found = estimates_for(game.states[0].content).scored, [{} for _ in game.plans]
    for (number, space, side), chances in zip(game.index.tolist(), foretold.tolist(), strict=True):
        found[number][scored[space], SIDES[side]] = forecast.Fate(*chances)
    return found


def outcome(state):
    return 0 if state.result.draw else 1 if CHRISTIAN in state.result.winners else -1


def fit_spread(games, fates):
    """The one with which the forecast edge is nearest to the result."""
    sample = [
        (game, number, each[number])
        for game, each in zip(games, fates, strict=True)
        for number in Random(len(each)).sample(range(len(each)), 2)
    ]

    def error(spread):
        edges = [
            (ForetoldRace(game.states[number], each, spread).christian_edge(), game) for game, number, each in sample
        ]
        return np.mean([(edge - outcome(game.states[-1])) ** 2 for edge, game in edges])

    best = min(product((0.15, 0.4), (0.45, 0.6, 0.75, 0.9)), key=error)
    print(f"The forecast edge misses the result by a mean square of {error(best):.3f}")
    return best


def changes(game, fates, spread):
    """For each card, what its player went on to gain, in the units of the captain's stakes."""
    races = [ForetoldRace(state, each, spread) for state, each in zip(game.states, fates, strict=False)]
    scores = [stakes.RESULT * race.christian_edge() + stakes.MARGIN * lead(race.vp) for race in races]
    later, found = stakes.RESULT * outcome(game.states[-1]) + stakes.MARGIN * lead(game.states[-1].half_vp) / 2, []
    for score, (side, *_) in zip(scores[::-1], game.plans[::-1], strict=True):
        found.append((later - score) * (1 if side == CHRISTIAN else -1))
        later = score + PLAN_TRACE * (later - score)
    return found[::-1]


def fit_weights(plans, gains):
    """On the old scale. The best plan's terms stand in for what the forecast missed, such as the hand."""
    old, y = np.array(list(weights.table().values())), np.array(gains)
    situations = np.array([(1, *situation) for _, situation, _, _ in plans], np.float32)
    played, best = (
        np.array([[plan[which].get(name, 0) for name in weights.table()] for plan in plans], np.float32)
        for which in (2, 3)
    )
    # Where much is at stake the gains scatter most, so those cards count for less.
    scatter = 1 + 0.15 * (np.abs(played).sum(axis=1) + np.abs(best).sum(axis=1))
    apart = ((played - best)[:, :, None] * situations[:, None]).reshape(len(y), -1) / scatter[:, None]
    known = np.hstack([best, situations]) / scatter[:, None]
    y = y / scatter
    y -= known @ np.linalg.lstsq(known, y)[0]
    apart -= known @ np.linalg.lstsq(known, apart)[0]
    expected = apart @ old.ravel()
    y /= expected @ y / (expected @ expected)
    doubts = np.maximum(np.abs(old[:, :1]), 0.3) * [DOUBT, *[SITUATION_DOUBT] * len(weights.SITUATIONS)]
    noise = np.var(y - expected)
    precision = apart.T @ apart / noise + np.diag(doubts.ravel() ** -2.0)
    return old + np.linalg.solve(precision, apart.T @ (y - expected) / noise).reshape(old.shape)


def listed(numbers):
    return f"[{', '.join(f'{each:.3f}' for each in numbers)}]"


def write_forecast(layers, war_figures, spread):
    (first, bias), (second, last_bias) = layers.unscaled()
    tables = {
        "war": np.column_stack([first[:war_figures].T, bias]),
        "place": first[war_figures:].T,
        "fates": np.column_stack([second.T, last_bias]),
    }
    lines = [
        "# Written by scripts/fit_kingdom_bots.py, for bot/forecast.py. A row of war or fates ends in a bias.",
        f"spread = {listed(spread)}",
    ]
    for name, rows in tables.items():
        lines += f"{name} = [", *(f"  {listed(row)}," for row in rows), "]"
    forecast.FILE.write_text("\n".join(lines) + "\n", encoding="utf-8")


def write_weights(rows):
    lines = [
        "# Written by scripts/fit_kingdom_bots.py. What the captain gives for each term of a plan, and then",
        f"# what is added to that in each situation: {'; '.join(weights.SITUATIONS)}.",
        *(f'"{name}" = {listed(row)}' for name, row in zip(weights.table(), rows, strict=True)),
    ]
    weights.FILE.write_text("\n".join(lines) + "\n", encoding="utf-8")


def fit(games):
    layers, foretold = fit_network(games)
    fates = [fates_of(game, each) for game, each in zip(games, foretold, strict=True)]
    spread = fit_spread(games, fates)
    write_forecast(layers, len(Reading(games[0].states[0]).war()[CHRISTIAN]), spread)
    gains = [gain for game, each in zip(games, fates, strict=True) for gain in changes(game, each, spread)]
    write_weights(fit_weights([plan for game in games for plan in game.plans], gains))


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--games", type=int, default=200, help="of each scenario")
    parser.add_argument("--seed", type=int, default=0, help="the first")
    parser.add_argument("--jobs", type=int, default=os.cpu_count())
    args = parser.parse_args()
    if args.seed + args.games > HELD_OUT:
        parser.error(f"seeds from {HELD_OUT:,} are kept for measuring")
    numbers = range(args.seed * len(SCENARIOS), (args.seed + args.games) * len(SCENARIOS))
    fit([dress(game) for game in each_seed(play, numbers, args.jobs)])


if __name__ == "__main__":
    main()
