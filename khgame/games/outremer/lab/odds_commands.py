"""`khgame odds saracens`: the chance to take a Saracen city."""

from argparse import ArgumentParser, Namespace
from collections.abc import Iterator
from typing import Any

from khgame.engine.errors import KhgameError
from khgame.engine.loading.names import Index
from khgame.engine.odds_command import OddsCommand, add_number


def _arguments(parser: ArgumentParser) -> None:
    add_number(parser, "defenders", 1, 6, "the Saracens' units (3)", default=3)
    add_number(parser, "level", 1, 3, "the city's level (2)", default=2)
    about = "a tactic besides the starting ones; give it again for another"
    parser.add_argument("--tactic", action="append", default=[], metavar="NAME", help=about)
    parser.add_argument("--zengi", action="store_true", help="he is in the city; needs --scenario crescent-rises")


def _work_out(args: Namespace, content: Any) -> dict[str, Any]:
    from khgame.games.outremer.rules import battle_odds, setup

    if args.zengi and not content.cooperative:
        raise KhgameError("Zengi is not in this chapter: add --scenario crescent-rises")
    index = Index("tactic", {id: [card.name] for id, card in content.scenario.tactics.items()})
    for name in args.tactic:
        if index.find(name) is None:
            raise KhgameError(index.complaint(name))
    state, seat = setup.set_up(content, ""), content.seats[0]
    city, *others = state.cities_of("")
    state.zengi = city if args.zengi else others[0] * content.cooperative
    state.change(seat, tactics=(*state.realms[seat].tactics, *map(index.find, args.tactic)))
    state.change_city(city, units=args.defenders, level=args.level)
    chances = {}
    for units in range(1, content.numbers.max_units + 1):
        state.change_city(content.capital(seat), units=units)
        chances[str(units)] = battle_odds.of_attack(state, seat, city, units)
    return {"wins": chances}


def _describe(found: dict[str, Any]) -> Iterator[str]:
    yield "Attackers   Wins"
    for units, chance in found["wins"].items():
        yield f"{units:>9}{chance:>7.0%}"


COMMANDS = (OddsCommand("saracens", "an attack on a Saracen city", _arguments, _work_out, _describe),)
