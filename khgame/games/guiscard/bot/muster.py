"""The steps before the march: joining and splitting groups, ransoms, loads and hiring."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from khgame.engine.frozen import evolve
from khgame.engine.steps import argument, arguments, verb
from khgame.games.guiscard.bot.outlook import Outlook
from khgame.games.guiscard.content.terms import MOST_LOADS, MOST_MEN
from khgame.games.guiscard.rules import landing, reorganising, routes, stores, supply
from khgame.games.guiscard.rules.landing import captives_of
from khgame.games.guiscard.rules.steps import DONE
from khgame.games.guiscard.state import Group, GuiscardState

#: In men: with fewer a commander joins another; with so many two commanders part; and the most to gather.
TOO_FEW, ENOUGH_FOR_TWO, LARGEST = 7, 20, 24
#: A group is outmatched by an enemy within so many points, who has so many times its men.
_NEAR, OUTMATCHED = 8, 1.1
#: A company is hired once it can be this large, since the small ones have no horse.
COMPANY = 6


class Detachment(NamedTuple):
    """By their places in the group that gives them."""

    men: tuple[int, ...]
    loads: int
    into: str


def belongs_with(state: GuiscardState, group: Group, host: Group) -> bool:
    """Whether a group should join one that has a commander: it has none, is few, or would else be outmatched."""
    count, together = len(group.men), len(group.men) + len(host.men)
    if not (host.prestige and group.prestige):
        return bool(host.prestige) and (together <= MOST_MEN if count else together >= supply.MEN_TO_A_LOAD)
    away = state.content.country.distances(host.hex)
    near = (len(each.men) for each in state.groups if each.seat != group.seat and away.get(each.hex, 99) <= _NEAR)
    outmatched = max(near, default=0) > OUTMATCHED * len(host.men)
    smaller = (count, group.number) < (len(host.men), host.number)
    return smaller and ((together <= LARGEST and count < TOO_FEW) or (together <= MOST_MEN and outmatched))


def detachment(state: GuiscardState, group: Group) -> Detachment | None:
    """What a group should give up, if anything."""
    here, count = state.groups_at(group.hex, group.seat), len(group.men)
    hosts = (each for each in here if each is not group and belongs_with(state, group, each))
    if host := min(
        (each for each in hosts if each.loads + group.loads <= MOST_LOADS), key=lambda each: len(each.men), default=None
    ):
        return Detachment(tuple(range(count)), group.loads, f"into:{host.number}")
    if count >= ENOUGH_FOR_TWO and group.men[1].prestige and reorganising.may_split(state, group):
        parting, rest = (evolve(group, men=group.men[first::2], number=-first) for first in (1, 0))
        if not belongs_with(state, parting, rest):
            return Detachment(tuple(range(1, count, 2)), group.loads // 2, reorganising.NEW)
    return None


def reorganise(state: GuiscardState, options: Sequence[str]) -> str:
    return next(
        (each for each in options if each != DONE and detachment(state, state.group(int(argument(each))))), DONE
    )


def detach(state: GuiscardState, step: reorganising.Detach, options: Sequence[str]) -> str:
    group = state.group(step.group)
    if (wanted := detachment(state, group)) is None:
        return reorganising.CANCEL
    missing = [group.men[at] for at in wanted.men]
    for man in (group.men[at] for at in step.men):
        if man in missing:
            missing.remove(man)
    takes = (each for each in options if verb(each) == "take" and group.men[int(argument(each))] in missing)
    choices = (
        *[reorganising.ALL] * (len(wanted.men) == len(group.men)),
        *takes,
        *[reorganising.LOAD] * (step.loads < wanted.loads),
        wanted.into,
    )
    return next((each for each in choices if each in options), reorganising.CANCEL)


def land(state: GuiscardState, step: landing.Land, options: Sequence[str]) -> str:
    men = state.content.ranked(step.arrival.men)

    def worth(option: str) -> float:
        if option == "new":
            return 1
        group = state.group(int(argument(option)))
        if men[0].prestige and group.prestige:
            return 2 * (min(len(men), len(group.men)) < TOO_FEW and len(men) + len(group.men) <= LARGEST)
        return 3 + bool(group.prestige) - len(group.men) / MOST_MEN

    return max(options, key=worth)


def ransom(state: GuiscardState, seat: str, options: Sequence[str]) -> str:
    outlook = Outlook(state, seat)

    def worth(option: str) -> float:
        if option == DONE:
            return 0
        man = captives_of(state, seat)[int(argument(option))].man
        leaders = sum(bool(each.prestige) for each in state.groups if each.seat == seat)
        need = outlook.man * man.prestige * (1.5 if leaders < 2 else 0.7)
        return outlook.men([man]) + need - man.prestige * outlook.denier * (1 + outlook.spite)

    return max(options, key=worth)


def _convoy_errands(outlook: Outlook, place: str) -> Iterator[float]:
    """What a convoy from a place could do within its march."""
    state, seat = outlook.state, outlook.seat
    away = state.content.country.distances(state.content.scenario.places[place].hex)
    if any(each.seat == seat and not each.men for each in state.groups) or not outlook.left:
        return
    for group in state.groups:
        needs = supply.needs(state, seat, group.hex, state.turn + 1) if group.seat == seat else 0
        besieging = state.content.country.place_at.get(group.hex) in state.places
        if needs > group.loads and besieging and away.get(group.hex, 99) <= routes.SLOW:
            yield outlook.hunger(group)
    for id, holding in state.places.items():
        if holding.owner == seat and id != place and away.get(state.content.scenario.places[id].hex, 99) <= routes.SLOW:
            yield -outlook.levels(id, -1) - 0.5


def _store(outlook: Outlook, option: str) -> float:
    state, (place, count, *taker) = outlook.state, arguments(option)
    levels, hex = int(count), state.content.scenario.places[place].hex
    men = sum(len(each.men) for each in state.groups_at(hex, outlook.seat) if each.prestige)
    if not taker:
        return -outlook.levels(place, -levels) - 0.5 * levels - 2 * (men >= supply.MEN_TO_A_LOAD and outlook.left > 0)
    cost = outlook.levels(place, levels) + 0.1 * levels
    if taker == ["new"]:
        return max(_convoy_errands(outlook, place), default=0) - cost - (levels > 1)
    group = state.group(int(taker[0]))
    eats = len(group.men) // supply.MEN_TO_A_LOAD * bool(group.prestige)
    short = min(eats * min(outlook.left, 3) - group.loads, levels * stores.LOADS_TO_A_LEVEL)
    return 0.6 * outlook.hunger(group) * short / (eats or 1) - cost


def stock(state: GuiscardState, seat: str, options: Sequence[str]) -> str:
    outlook = Outlook(state, seat)
    worths = {each: _store(outlook, each) for each in options if verb(each) in ("give", "receive")}
    if worths and worths[best := max(worths, key=worths.__getitem__)] > 0:
        return best
    hires = [each for each in options if verb(each) == "hire"]
    worth_it = outlook.denier > 1 / state.content.campaign.deniers_per_point
    return hires[-1] if hires and worth_it and (int(argument(hires[-1])) >= COMPANY or outlook.left <= 4) else DONE
