"""What the benchmarks ask of each version of khgame, so it uses only what the first release had too.

It reads calls from stdin, one a line, and answers each on stdout. All times are CPU time.
"""

import json
import random
import resource
import sys
import time

import khgame
from khgame.bots import Seat, make_bot
from khgame.lab.batch import play_out


def location():
    return khgame.__file__


def save_after(path, scenario, seed, choices):
    game = khgame.new_game(scenario, seed=seed)
    for choice in choices:
        game.choose(choice)
    khgame.save(game, path)


def save_first_card(path):
    """A game of D in which Muslim is to play the first card."""
    game = khgame.new_game("D", seed=5)
    while game.decision.kind != "card":
        game.choose(game.decision.suggestion or game.decision.ids[0])
    assert game.decision.seat == "muslim"
    game.players = dict.fromkeys(game.seats, "human")
    khgame.save(game, path)


def save_year(path, turn):
    """A game of H, played at random to the first card of a turn. Returns a leader's name and his safe steps."""
    for seed in range(1000):
        game, dice = khgame.new_game("H", seed=seed), random.Random(seed)
        while (decision := game.decision) and (decision.kind, game.state.turn) != ("card", turn):
            game.choose(dice.choice(decision.ids))
        if decision and len(steps := _safe_steps(marching := game.clone())) > 1:
            khgame.save(game, path)
            return game.content.leaders[marching.state.march.leader].name, steps
    raise SystemExit("no game of H lasted that long")


def _safe_steps(game):
    """The compass points to which the first card's last leader can march, with an army, and then undo it."""
    for verb, pick in (("card", 0), ("activate", -1), ("go", 0)):
        if not (ids := [id for id in game.decision.ids if id.split(":")[0] == verb]):
            return []
        game.choose(ids[pick])
    if game.decision.ids == ("pass",):
        game.choose("pass")
    if game.decision.kind != "march" or not game.state.march.force.units:
        return []
    found = []
    for point, space in game.content.board.exits[game.state.march.space].items():
        if f"march:{space}" in game.decision.ids:
            (after := game.clone()).choose(f"march:{space}")
            found += [point] * (after.can_undo and after.decision.kind == "march")
    return found


def _play(game, rng):
    """The decisions with two or more options that it took to finish the game."""
    decisions = 0
    while (decision := game.decision) is not None:
        options = decision.options
        decisions += len(options) > 1
        game.choose(rng.choice(options).id)
    return decisions


def random_play(scenario, seed, seconds):
    """The seconds, decisions and games that whole games took."""
    rng, decisions, games = random.Random(seed), 0, 0
    khgame.new_game(scenario)
    began = time.process_time()
    while time.process_time() - began < seconds:
        games += 1
        decisions += _play(khgame.new_game(scenario, seed=1000 * seed + games), rng)
    return time.process_time() - began, decisions, games


def copying(scenario, times=5_000):
    """The seconds to clone a game in mid-play, and to copy its state."""
    game, rng, found = khgame.new_game(scenario, seed=1), random.Random(1), []
    for _ in range(100):
        game.choose(rng.choice(game.decision.options).id)
    for call in (game.clone, game.state.clone):
        began = time.process_time()
        for _ in range(times):
            call()
        found.append((time.process_time() - began) / times)
    return found


def cost_by_year(scenario, games):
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


def captain_game(scenario, seed):
    game, began = khgame.new_game(scenario, seed=seed), time.process_time()
    list(play_out(game, {seat: make_bot("captain", seed, seat) for seat in game.seats}))
    return time.process_time() - began


def marshal_cards(scenario):
    """The seconds that the marshal thinks for each of its cards in the first two years."""
    game, thought = khgame.new_game(scenario, seed=1), {}
    bots = {"christian": make_bot("marshal", 1), "muslim": make_bot("captain", 1)}
    while game.decision and game.state.turn < 3:
        state, seat, began = game.state, game.decision.seat, time.process_time()
        game.choose(bots[seat].choose(Seat(game, seat)))
        if seat == state.active == "christian":
            card = state.turn, state.round
            thought[card] = thought.get(card, 0) + time.process_time() - began
    return list(thought.values())


def peak_megabytes(seeds=(0, 0)):
    """The most memory so far, after random games of A with a range of seeds."""
    for seed in range(*seeds):
        _play(khgame.new_game("A", seed=seed), random.Random(seed))
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / (1024**2 if sys.platform == "darwin" else 1024)


if __name__ == "__main__":
    for line in sys.stdin:
        name, *arguments = json.loads(line)
        print(json.dumps(globals()[name](*arguments)), flush=True)
