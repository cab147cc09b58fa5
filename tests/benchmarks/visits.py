"""How many visits a game by turns takes: python -m tests.benchmarks.visits [--games N] [GAME ...]

A visit is an unbroken run of decisions that one person must make themselves. Captains stand in for the people, and a
`Match` says which questions the standing orders answer. Everything is counted, from the set-up to the result. Where
several seats decide at once, whoever is already there goes first.
"""

import argparse
import sys
from collections import Counter
from pathlib import Path
from tempfile import TemporaryDirectory

import khgame
from khgame import catalog
from khgame.bots import make_bot
from khgame.bots.seat import Seat
from khgame.engine.frozen import evolve
from khgame.games.kingdom.entries import CardPlayed
from khgame.match.match import Match

TARGET = 1.3


def play(scenario, seed, usual):
    """The finished game, and its visits by the kind of decision that each began with."""
    game = khgame.new_game(scenario, seed=seed)
    orders = [order for seat in game.seats for order in game.rules.usual_orders(seat)] if usual else []
    game.settings = evolve(game.settings, orders=tuple(sorted(orders)))
    captains = {seat: make_bot("captain", seed, seat) for seat in game.seats}
    visits, present = Counter(), None
    with TemporaryDirectory() as folder:
        match = Match(game, Path(folder, "unsaved.json"))
        match.one_keyboard = False
        while pending := game.pending:
            answers = ((match.automatic(game, decision), decision.seat) for decision in pending)
            if answer := next((each for each in answers if each[0]), None):
                game.choose(*answer)
                continue
            decision = game.decision_for(present) or pending[0]
            if decision.seat != present:
                visits[decision.kind] += 1
                present = decision.seat
            game.choose(captains[present].choose(Seat(game, present)), present)
        match.close()
    return game, visits


def cards_played(game):
    """One for each action, passes included. A card that is played out of turn is not counted."""
    actions = (each for each in game.view().entries() if isinstance(each, CardPlayed) and each.use != "siege")
    return sum(each.use != "event" or game.content.cards[each.card].timing == "action" for each in actions)


def row(*cells):
    print("| " + " | ".join(cell if isinstance(cell, str) else f"{cell:.2f}" for cell in cells) + " |", flush=True)


def kingdom(seeds):
    row("Scenario", "Visits a card, no orders", "With the usual ones")
    visits, cards = {False: Counter(), True: Counter()}, Counter()
    for scenario in catalog.RULESETS["kingdom"].scenarios():
        figures = []
        for usual in (False, True):
            games = [play(scenario, seed, usual) for seed in seeds]
            made, played = sum((each for _, each in games), Counter()), sum(cards_played(game) for game, _ in games)
            visits[usual] += made
            cards[usual] += played
            figures.append(made.total() / played)
        row(scenario, *figures)
    without, with_usual = (visits[usual].total() / cards[usual] for usual in (False, True))
    row("All", without, with_usual)
    print(f"With the usual orders: {visits[True].total()} visits for {cards[True]} cards (target {TARGET} a card).")
    print("They begin at:", ", ".join(f"{kind} {count}" for kind, count in visits[True].most_common()))
    return with_usual


def another(id, seeds):
    row(f"{catalog.RULESETS[id].title}", "Visits a game, no orders", "With the usual ones")
    for scenario in catalog.RULESETS[id].scenarios():
        totals = (sum(play(scenario, seed, usual)[1].total() for seed in seeds) for usual in (False, True))
        row(scenario, *(f"{total / len(seeds):.0f}" for total in totals))


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("ids", nargs="*", metavar="GAME", help="all five, if none is given")
    parser.add_argument("--games", type=int, default=10, help="of each scenario, with orders and without")
    parser.add_argument("--seed", type=int, default=100_000, help="the first")
    args = parser.parse_args()
    seeds, missed = range(args.seed, args.seed + args.games), False
    for id in args.ids or catalog.RULESETS:
        if id == "kingdom":
            missed = kingdom(seeds) > TARGET
        else:
            another(id, seeds)
    return int(missed)


if __name__ == "__main__":
    sys.exit(main())
