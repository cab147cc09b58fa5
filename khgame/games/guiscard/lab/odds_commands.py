"""`khgame odds`, for play at a cardboard table: the three rolls of the play aid, and its two look-ups."""

from argparse import ArgumentParser, Namespace
from collections import Counter
from collections.abc import Iterable, Iterator
from typing import Any, get_args

from khgame.engine.errors import KhgameError, unknown
from khgame.engine.odds_command import OddsCommand, add_number
from khgame.games.guiscard.content import men
from khgame.games.guiscard.content.terms import BANDS, HIGHEST, MOST_MEN, Kind

_D6 = range(1, 7)


def _shares(found: dict[str, Any]) -> Iterator[str]:
    for name, value in found.items():
        yield f"{name.replace('-', ' ').capitalize():<20}{value:>{'5' if isinstance(value, int) else '5.0%'}}"


def _hostility_arguments(parser: ArgumentParser) -> None:
    add_number(parser, "prestige", 1, HIGHEST, "the commander's, or 1 with none", required=True)
    add_number(parser, "difference", -999, 999, "one's own men less the enemy's (0)", default=0)


def _hostility(args: Namespace, content: Any) -> dict[str, Any]:
    chart = content.charts.hostility
    return dict(
        zip(BANDS, chart.chances(chart.prestige.at(args.prestige) + chart.numbers.at(args.difference)), strict=True)
    )


def _refusal_arguments(parser: ArgumentParser) -> None:
    for flag in ("rider", "armoured", "wounded"):
        parser.add_argument(f"--{flag}", action="store_true", help=f"he is {'a ' * (flag == 'rider')}{flag}")


def _refusal(args: Namespace, content: Any) -> dict[str, Any]:
    """As the table reads. A second wound kills, by a house rule."""
    chart = content.charts.refusal
    return dict(chart.chances(chart.modifier(args.rider, args.armoured, args.wounded)))


def _capitulation_arguments(parser: ArgumentParser) -> None:
    add_number(parser, "difference", -9, 9, "the group's hostility less the place's", required=True)
    add_number(parser, "bonus", 0, 99, "for siege works, by a house rule (0)", default=0)


def _capitulation(args: Namespace, content: Any) -> dict[str, Any]:
    offers = [content.charts.settlements.offer(die + args.difference + args.bonus) for die in _D6]
    return {
        "offers": {str(each): offers.count(each) / len(offers) for each in sorted(set(offers))},
        "mean": sum(offers) / len(offers),
    }


def _offers(found: dict[str, Any]) -> Iterator[str]:
    for offer, chance in found["offers"].items():
        yield f"{f'{offer}% of its resources' if int(offer) else 'Nothing':<24}{chance:>5.0%}"
    yield f"On average it gives {found['mean']:.0f}%."


def _counted(some: Iterable[men.Man]) -> dict[str, Any]:
    counts = Counter(man.troop for man in some)
    return {**counts, "total": counts.total()}


def _defenders_arguments(parser: ArgumentParser) -> None:
    add_number(parser, "level", 1, HIGHEST, "the place's resource level", required=True)
    parser.add_argument("--kind", dest="place_kind", choices=get_args(Kind), default="town", help="of place (town)")


def _company_arguments(parser: ArgumentParser) -> None:
    add_number(parser, "men", men.SMALLEST_COMPANY, 2 * MOST_MEN, "its headcount", required=True)
    parser.add_argument("--people", default="norman", help="norman, lombard, german, arab or byzantine (norman)")


def _company(args: Namespace, content: Any) -> dict[str, Any]:
    if (people := args.people.lower()) not in content.charts.peoples:
        raise KhgameError(unknown("people", args.people, content.charts.peoples))
    return _counted(men.company(content.charts, people, args.men))


def _defenders(args: Namespace, content: Any) -> dict[str, Any]:
    return _counted(men.militia(content.charts, args.place_kind, args.level))


COMMANDS = (
    OddsCommand("hostility", "the bands of a hostility test", _hostility_arguments, _hostility, _shares),
    OddsCommand("refusal", "the fate of a man who refuses combat", _refusal_arguments, _refusal, _shares),
    OddsCommand("capitulation", "what a summoned place offers", _capitulation_arguments, _capitulation, _offers),
    OddsCommand("defenders", "a place's militia", _defenders_arguments, _defenders, _shares),
    OddsCommand("company", "a company's make-up", _company_arguments, _company, _shares),
)
