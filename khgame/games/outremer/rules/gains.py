"""Gaining and losing things, and the sainthood track."""

from collections.abc import Mapping, Sequence
from typing import Any

from khgame.engine.frozen import evolve, frozen
from khgame.engine.steps import Caption, argument
from khgame.engine.wording import plural
from khgame.games.outremer.content.terms import COLOURS, GOODS, THINGS
from khgame.games.outremer.entries import Achieved, CardNoted, Gained, Noted
from khgame.games.outremer.rules import decks, measures, threat
from khgame.games.outremer.rules.steps import Detail
from khgame.games.outremer.state import OutremerState


def achieve(state: OutremerState, seat: str, achievement: str) -> None:
    if achievement not in (earned := state.realms[seat].achievements):
        state.change(seat, achievements=(*earned, achievement))
        state.record(Achieved(seat, achievement))


def adjust(state: OutremerState, seat: str, changes: Mapping[str, int]) -> None:
    """Add to a state's influence, coins and goods, with no word in the log."""
    realm = state.realms[seat]
    state.change(
        seat,
        influence=realm.influence + changes.get("influence", 0),
        coins=realm.coins + changes.get("coins", 0),
        goods={good: count + changes.get(good, 0) for good, count in realm.goods.items()},
    )


def gain(state: OutremerState, seat: str, things: Mapping[Any, int], source: str) -> None:
    """A minus is a loss, of no more than is held."""
    realm, counted, later = state.realms[seat], dict[str, int](), dict[str, int]()
    for thing in THINGS:
        if not (count := things.get(thing, 0)):
            continue
        if thing == "influence":
            counted[thing] = count
        elif thing == "coins" or thing in GOODS:
            counted[thing] = max(count, -(realm.coins if thing == "coins" else realm.goods[thing]))
        else:
            later[thing] = min(count, measures.room_for_units(state, seat)) if thing == "units" else count
    adjust(state, seat, counted)
    if later.get("any", 0) < 0:
        for good in _seize_goods(state, seat, -later.pop("any")):
            counted[good] = counted.get(good, 0) - 1
    if told := {
        thing: count for thing, count in (counted | later).items() if count > 0 or (count and thing in counted)
    }:
        state.record(Gained(seat, told, source))
    if later:
        _gain_pieces(state, seat, later)


def _seize_goods(state: OutremerState, seat: str, count: int) -> list[str]:
    """Spice first, and then at random."""
    goods = state.realms[seat].goods
    taken = ["spice"] * min(count, goods["spice"])
    taken += decks.sample(state, [each for each in COLOURS for _ in range(goods[each])], count - len(taken))
    adjust(state, seat, {good: -taken.count(good) for good in taken})
    return taken


def _gain_pieces(state: OutremerState, seat: str, things: Mapping[str, int]) -> None:
    rescripts, units = things.get("rescripts", 0), things.get("units", 0)
    if things.get("steps", 0) > 0:
        take_steps(state, seat, things["steps"])
    for _ in range(things.get("spies", 0)):
        take_in_hand(state, seat, "spies", decks.draw(state, "spies"))
    for _ in range(rescripts):
        draw_rescript(state, seat)
    for _ in range(-rescripts):
        _seize_rescript(state, seat)
    if units < 0 and state.raid and state.cities[state.raid.city].holder == seat:
        disband(state, state.raid.city, -units)
    elif units:
        state.push(PlaceUnits(seat, units) if units > 0 else LoseUnits(seat, -units))
    if things.get("any"):
        state.push(TakeGoods(seat, things["any"]))


def take_in_hand(state: OutremerState, seat: str, kind: str, card: str) -> None:
    if card:
        state.change(seat, **{kind: (*getattr(state.realms[seat], kind), card)})
        state.record(CardNoted("draw", seat, kind, card))


def draw_rescript(state: OutremerState, seat: str) -> None:
    late = state.round >= state.content.numbers.second_rescripts_from_round
    take_in_hand(state, seat, "rescripts", decks.draw(state, "rescripts_high" if late else "rescripts_low"))


def discard_rescript(state: OutremerState, seat: str, card: str, told: bool = True) -> None:
    state.change(seat, rescripts=decks.without(state.realms[seat].rescripts, card))
    decks.discard(state, "rescripts_high" if state.content.scenario.rescripts[card].tier > 1 else "rescripts_low", card)
    if told:
        state.record(CardNoted("discard", seat, "rescripts", card))


def _seize_rescript(state: OutremerState, seat: str) -> None:
    """The highest tier, and then at random."""
    hand, cards = state.realms[seat].rescripts, state.content.scenario.rescripts
    highest = max((cards[id].tier for id in hand), default=0)
    for card in decks.sample(state, (id for id in hand if cards[id].tier == highest), 1):
        discard_rescript(state, seat, card)


def disband(state: OutremerState, city: str, count: int) -> None:
    if count := min(count, state.cities[city].units):
        state.add_units(city, -count)
        state.record(Noted("disband", state.cities[city].holder, city, count))


def spaces_passed(state: OutremerState, seat: str, steps: int) -> list[int]:
    """Each space that a shield reaches or jumps, in order."""
    length, space = len(state.content.scenario.sainthood), state.shields[seat]
    taken, passed = {at for other, at in state.shields.items() if other != seat}, []
    while steps:
        space = (space + 1) % length
        passed.append(space)
        steps -= space not in taken
    return passed


def track_bonus(state: OutremerState, spaces: Sequence[int]) -> dict[str, int]:
    found: dict[str, int] = {}
    for space in spaces:
        for thing, count in state.content.scenario.sainthood[space].items():
            found[thing] = found.get(thing, 0) + count
    return found


def take_steps(state: OutremerState, seat: str, steps: int) -> None:
    spaces = spaces_passed(state, seat, steps)
    state.shields = {**state.shields, seat: spaces[-1]}
    state.record(Noted("steps", seat, count=spaces[-1]))
    if state.round:
        state.count(seat, "steps", steps)
        if state.count_this_round(seat, "spaces", len(spaces)) >= len(state.content.scenario.sainthood):
            achieve(state, seat, "procession")
    gain(state, seat, track_bonus(state, spaces), "sainthood")


def garrisons(state: OutremerState, seat: str) -> list[str]:
    """A state's cities, but for one whose units are out in battle."""
    return [id for id in state.cities_of(seat) if not (state.battle and state.battle.city == id)]


def safety(state: OutremerState, cities: Sequence[str]) -> dict[str, tuple[int, int]]:
    """For ranking cities, the least safe first: by the coming raid, and then by their units."""
    coming = threat.coming(state)
    return {id: (min(coming[id].margin, 2) if id in coming else 2, state.cities[id].units) for id in cities}


def about_garrison(state: OutremerState, city: str) -> tuple[str, ...]:
    held, coming = f"It has {plural(state.cities[city].units, 'unit')}", threat.coming(state).get(city)
    if coming is None:
        return (f"{held}.",)
    if coming.margin < 0:
        return (f"! {held}, {-coming.margin} too few for the next raid.",)
    return (f"{held}, {coming.margin} to spare in the next raid.",)


@frozen
class PlaceUnits(Detail):
    tag = "place-units"
    topic = "Pieces and paying"
    count: int

    def options(self, state: OutremerState) -> Sequence[str]:
        room = measures.room_for_units(state, self.seat)
        return [f"place:{id}" for id in garrisons(state, self.seat)] if room else ()

    def answer(self, state: OutremerState, choice: str) -> None:
        alone = len(garrisons(state, self.seat)) == 1
        count = min(self.count if alone else 1, measures.room_for_units(state, self.seat))
        state.add_units(argument(choice), count)
        state.record(Noted("place", self.seat, argument(choice), count))
        if self.count > count:
            state.push(evolve(self, count=self.count - count))

    def prompt(self, state: OutremerState) -> str:
        return f"Place {plural(self.count, 'new unit')}."

    def caption(self, state: OutremerState, option: str) -> Caption:
        city = argument(option)
        return Caption(f"One in {state.content.name(city)}", about_garrison(state, city), city)

    def suggest(self, state: OutremerState, options: Sequence[str]) -> str:
        ranks = safety(state, garrisons(state, self.seat))
        return min(options, key=lambda option: ranks[argument(option)])


@frozen
class LoseUnits(Detail):
    tag = "lose-units"
    topic = "Pieces and paying"
    count: int

    def options(self, state: OutremerState) -> Sequence[str]:
        return [f"lose:{id}" for id in state.cities_of(self.seat) if state.cities[id].units]

    def answer(self, state: OutremerState, choice: str) -> None:
        disband(state, argument(choice), 1)
        if self.count > 1:
            state.push(evolve(self, count=self.count - 1))

    def prompt(self, state: OutremerState) -> str:
        return f"Give up {plural(self.count, 'unit')}."

    def caption(self, state: OutremerState, option: str) -> Caption:
        city = argument(option)
        return Caption(f"One from {state.content.name(city)}", about_garrison(state, city), city)

    def suggest(self, state: OutremerState, options: Sequence[str]) -> str:
        ranks = safety(state, state.cities_of(self.seat))
        return max(options, key=lambda option: ranks[argument(option)])


@frozen
class TakeGoods(Detail):
    tag = "take-goods"
    topic = "Pieces and paying"
    count: int

    def options(self, state: OutremerState) -> Sequence[str]:
        return [f"take:{colour}" for colour in COLOURS]

    def answer(self, state: OutremerState, choice: str) -> None:
        if self.count > 1:
            state.push(evolve(self, count=self.count - 1))
        gain(state, self.seat, {argument(choice): 1}, "its choice")

    def prompt(self, state: OutremerState) -> str:
        return f"Take {plural(self.count, 'good')} of any colour."

    def caption(self, state: OutremerState, option: str) -> Caption:
        good = argument(option)
        return Caption(f"{good.title()} (you have {state.realms[self.seat].goods[good]})")
