"""The uses of a Preach's points: the cheapest way to each holy land, or to deny one."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

from khgame.games.outremer.bot.dangers import Dangers
from khgame.games.outremer.bot.spending import Use, oath_use, of_oath
from khgame.games.outremer.rules import faith, oaths, orders

#: A holy land that would take more points than this is not worth a thought.
_FURTHEST = 8
#: Nor is one that is more links than this from any of its cities and bishops.
_NEAR = 2


class _Supply(NamedTuple):
    """A bishop who could be brought to a city, and perhaps ordained first or promoted there."""

    points: int
    faith: int
    origin: str
    rank: int
    ordained: bool = False
    promoted: bool = False


def _spare_bishops(dangers: Dangers, faiths: dict[str, dict[str, int]]) -> list[tuple[str, int]]:
    """Those who could leave with no holy land lost, to it or to a rival."""
    outlook, spare, left = dangers.outlook, [], dict[str, dict[str, int]]()
    for city, rank in outlook.realm.bishops:
        there = left.setdefault(city, dict(faiths[city]))
        there[outlook.seat] -= rank
        gates = dangers.content.gates_faith * (not dangers.state.cities[city].holder)
        if not there[outlook.seat] < gates <= there[outlook.seat] + rank and faith.whose(
            there, dangers.content.sites[city].faith, dangers.state.cities[city].holder
        ) == outlook.holy.get(city, ""):
            spare.append((city, rank))
        else:
            there[outlook.seat] += rank
    return spare


def _cheapest(dangers: Dangers, city: str, need: int, spare: list[tuple[str, int]]) -> list[_Supply] | None:
    outlook, distance = dangers.outlook, dangers.content.distance[city]
    numbers, bishops = outlook.numbers, outlook.realm.bishops
    men = [_Supply(0, 0, city, 1) for each in bishops if each == (city, 1)]
    men += [_Supply(distance[origin], rank, origin, rank) for origin, rank in spare if origin != city]
    if outlook.cities:
        home = min(outlook.cities, key=distance.__getitem__)
        men += [_Supply(numbers.ordain_points + distance[home], 1, home, 1, True)] * min(
            numbers.max_bishops - len(bishops), 2
        )
    best: dict[int, tuple[int, list[_Supply]]] = {0: (0, [])}
    for man in men:
        promoted = man._replace(points=man.points + numbers.promote_points, faith=man.faith + 1, promoted=True)
        for had, (points, used) in list(best.items()):
            for way in (man, promoted) if man.rank == 1 else (man,):
                reached = min(had + way.faith, need)
                if points + way.points < best.get(reached, (_FURTHEST + 1,))[0]:
                    best[reached] = points + way.points, [*used, way]
    return best[need][1] if need in best else None


def _steps(dangers: Dangers, city: str, supplies: list[_Supply]) -> list[tuple[int, tuple[str, ...]]]:
    """Each purchase in turn, with its points."""
    content, numbers, steps = dangers.content, dangers.content.numbers, list[tuple[int, tuple[str, ...]]]()
    for each in supplies:
        at = each.origin
        steps += [(numbers.ordain_points, (f"ordain:{at}",))] * each.ordained
        while at != city:
            onward = min(content.linked[at], key=content.distance[city].__getitem__)
            steps.append((1, (f"move:{at}:{each.rank}", f"to:{onward}")))
            at = onward
        steps += [(numbers.promote_points, (f"promote:{city}",))] * each.promoted
    return steps


class Mission(NamedTuple):
    worth: float
    points: int
    steps: list[tuple[int, tuple[str, ...]]]
    #: Whether work toward it will keep until another round.
    lasting: bool = True


def _aims(dangers: Dangers, city: str, faiths: Mapping[str, int]) -> Iterator[tuple[int, float]]:
    """Each faith that is worth reaching in a city, with its worth: to win it, to shut it to Zengi, or to tie."""
    outlook, content, holder = dangers.outlook, dangers.content, dangers.state.cities[city].holder
    seat, owner = outlook.seat, outlook.holy.get(city)
    if owner not in (None, seat) and content.cooperative:
        return
    theirs, worth = max([count for each, count in faiths.items() if each != seat], default=0), 0.0
    needed = max(content.sites[city].faith, theirs + (holder != seat))
    if owner != seat:
        if owner:
            last = list(outlook.holy.values()).count(owner) >= content.sanctity - 1
            worth = outlook.rivalry(owner) * (outlook.incomes + content.holy_land_score + 3 * last)
            if holder not in (owner, seat):
                yield theirs, worth
        worth += outlook.of_holy_land(city) * (0.85 if theirs else 1)
        yield needed, worth
    if content.gates_faith and (closing := dangers.of_closing(city)):
        yield max(needed, content.gates_faith), worth + closing


def missions(dangers: Dangers) -> list[Mission]:
    outlook, state, content = dangers.outlook, dangers.state, dangers.content
    seat, faiths, found = outlook.seat, faith.faith(state), list[Mission]()
    spare = _spare_bishops(dangers, faiths)
    bases = {*outlook.cities, *(city for city, _ in outlook.realm.bishops)}
    for city in content.sites:
        there = faiths.get(city, {})
        near = min(map(content.distance[city].__getitem__, bases), default=_NEAR + 1) <= _NEAR
        for wanted, worth in _aims(dangers, city, there) if near else ():
            own = there.get(seat, 0)
            if wanted > own and (supplies := _cheapest(dangers, city, wanted - own, spare)):
                ordained, promoted = sum(each.ordained for each in supplies), sum(each.promoted for each in supplies)
                worth += outlook.of_measures(bishops=ordained, ranks=ordained + promoted)
                found.append(Mission(worth, sum([each.points for each in supplies]), _steps(dangers, city, supplies)))
    return found + _errands(dangers, spare)


def _errands(dangers: Dangers, spare: list[tuple[str, int]]) -> list[Mission]:
    """What is worth doing for a bull or an oath alone."""
    outlook, state, numbers = dangers.outlook, dangers.state, dangers.content.numbers
    found = [Mission(use.worth, use.points, [(use.points, use.options)], False) for use in oath_use(outlook, "preach")]
    if outlook.cities and len(outlook.realm.bishops) < numbers.max_bishops:
        ordain = numbers.ordain_points, (f"ordain:{outlook.cities[0]}",)
        found.append(Mission(outlook.of_measures(bishops=1, ranks=1), ordain[0], [ordain], False))
    for city in [city for city, rank in outlook.realm.bishops if rank == 1][:1]:
        promote = numbers.promote_points, (f"promote:{city}",)
        found.append(Mission(outlook.of_measures(ranks=1), promote[0], [promote], False))
    if (owed := oaths.owed(state, outlook.seat)) and owed[1].task.deed == "bishop_to_third":
        for city in (
            id for id, each in state.cities.items() if each.holder not in ("", outlook.seat, owed[0].sovereign)
        ):
            for origin, rank in spare:
                if far := dangers.content.distance[city][origin]:
                    found.append(
                        Mission(of_oath(outlook), far, _steps(dangers, city, [_Supply(far, rank, origin, rank)]), False)
                    )
    return found


def of_preach(dangers: Dangers, found: list[Mission], points: int, boosts: int, boost: float) -> list[Use]:
    """Each way to begin, with the worth of the whole order. `boost` is what one costs."""
    outlook = dangers.outlook
    step, partial = outlook.price("steps"), outlook.weights.partial * min(outlook.future, 1)
    rates = sorted((each.worth / each.points for each in found if each.lasting), reverse=True)
    # Points that are left over go to steps, or toward the next best holy land.
    onward = max(step, partial * rates[1] if len(rates) > 1 else 0)
    spare_boost = max(step - boost, 0)
    uses = [Use(step * points + spare_boost * boosts, 1, ("step",))] if points else []
    if boosts and not points and spare_boost:
        uses.append(Use(spare_boost * boosts, 1, (orders.BOOST, "step")))
    for mission in found:
        for bought in range(boosts + 1):
            spent, options = 0, [orders.BOOST] * bought
            for cost, chosen in mission.steps:
                if spent + cost > points + bought:
                    break
                spent += cost
                options += chosen
            if spent and spent >= points + bought - (not bought) * points:
                done = (
                    mission.worth
                    if spent == mission.points
                    else mission.worth * spent / mission.points * partial * mission.lasting
                )
                left = max(points - spent, 0)
                rest = left * (onward if left > 1 else step) + (boosts - bought) * spare_boost
                uses.append(Use(done + rest - bought * boost, spent, tuple(options)))
    return sorted(uses, key=lambda use: -use.worth)
