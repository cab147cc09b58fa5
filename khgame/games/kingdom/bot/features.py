"""The figures from which the fate of each stronghold is forecast: some of the whole war, and some of the place."""

from collections.abc import Iterator, Mapping
from math import exp, log, log1p
from typing import NamedTuple

from khgame.engine.caching import remember_last
from khgame.engine.log import total
from khgame.games.kingdom.bot.sieges import CARD_DISCOUNT, MOST_CARDS, MOST_RESISTANCE
from khgame.games.kingdom.bot.stakes import rounds_left
from khgame.games.kingdom.bot.survey import Army, Survey, Walls
from khgame.games.kingdom.content.bundle import FAR, Content
from khgame.games.kingdom.content.terms import CHRISTIAN, ENEMY, MUSLIM, NEUTRAL, SIDES
from khgame.games.kingdom.pieces import tally
from khgame.games.kingdom.rules import bonuses, diplomacy
from khgame.games.kingdom.rules.gather import best
from khgame.games.kingdom.rules.stacks import closed_to, find_leader, outside, stacks
from khgame.games.kingdom.rules.victory import outlook
from khgame.games.kingdom.state import KingdomState

MOST_ARMIES = 3
#: The pace at which the distance from a port or a friendly city is counted.
_FOOT = 4


def _size(strength: float) -> float:
    """About 1 for a great army. Doubling any army counts alike, as it does on the combat table."""
    return log1p(strength / 3) / 2.5


def _odds(chance: float) -> float:
    """Their logarithm, from -1 to 1."""
    return log((min(chance, 1) + 0.03) / (1.03 - min(chance, 1))) / 3.5


def held_by(state: KingdomState, space: str) -> str | None:
    """The side for which a stronghold counts, if any."""
    holder = state.holder[space]
    counts = holder in SIDES and space not in state.unscored and state.owner[space] not in state.unscored_powers
    return holder if counts and space not in state.shared else None


@remember_last
def _nearest_cities(content: Content, holders: Mapping[str, str]) -> dict[tuple[str, str], int]:
    """A table that fills as it is used, and lasts until a stronghold changes hands."""
    return {}


class Column(NamedTuple):
    """An army that can march."""

    army: Army
    closed: frozenset[str]
    #: The most resistance at which its call for surrender could succeed, plus one.
    call: int
    delay: list[float]


class Camp(Survey):
    """One side's forces, added up. A position is read before the card in play is chosen, so that is still to come."""

    def __init__(self, state: KingdomState, side: str) -> None:
        super().__init__(state, side)
        self.this_year += state.active == side
        self.in_all += state.active == side
        self.columns: list[Column] = []
        #: The most strength that could sail with one card.
        self.afloat = 0
        self._in_all = self._staying = self._unled = self._shut_in = 0
        for space, inside, force in stacks(state, side):
            counted = tally(force.units)
            self._in_all += counted.strength
            self._staying += counted.strength * (not state.content.overwintering.isdisjoint(counted.powers))
            self._shut_in += counted.strength * inside
            if not force.leaders:
                self._unled += counted.strength
            elif force.units and space not in state.dormant:
                if state.content.board.spaces[space].port:
                    self.afloat = max(self.afloat, tally(best(force.units, state.content.house.units_by_sea)).strength)
                if not (inside and space in state.sieges):
                    self.columns.append(self._column(self.led(space, force)))
        self.columns.sort(key=lambda column: -column.army.strength)
        del self.columns[MOST_ARMIES:]

    def _column(self, army: Army) -> Column:
        state, chart = self.state, self.state.content.charts.surrender
        call = 6 + chart.great_leader * (army.rating >= chart.great_leader_rating)
        call += chart.small_army * (army.units < chart.small_army_under)
        for rule in state.content.hooks["surrender_modifiers"]:
            call += total(rule.surrender_modifiers(state, army.force))
        return Column(army, closed_to(state, army.force), call, self.estimates.forecast_delay[army.pace])

    def home(self, space: str) -> float:
        """From 1, next to one of the side's other cities, to 0 far from any."""
        state = self.state
        known = _nearest_cities(state.content, state.holder)
        if (away := known.get((self.side, space))) is None:
            distance = self.distance[space]
            cities = [city for city in state.content.cities if state.holder[city] == self.side and city != space]
            away = known[self.side, space] = min(map(distance.__getitem__, cities), default=FAR)
        return self.estimates.forecast_delay[_FOOT][away] ** 2

    def embassy(self, power: str) -> float:
        """The chance of its next embassy to a power, less if that must wait for the Advantage or the new year."""
        state, side = self.state, self.side
        if side not in state.content.powers[power].diplomacy or f"{side}:{power}" in state.barred:
            return 0
        hard, holds = diplomacy.needs_advantage(state, side, power), state.advantage == side
        chance = diplomacy.embassy_chance(state, side, power, hard or holds) * (0.3 if hard and not holds else 1)
        return 2 * chance * (0.5 * bool(self.later) if f"{side}:{power}" in state.courted else 1)

    def _best_battle(self, other: "Camp") -> float:
        """What it could gain at once by falling on an army outside friendly walls."""
        gain = 0.0
        for army, *_ in self.columns if self.this_year else ():
            for foe, *_ in other.columns:
                if self.distance[army.space][foe.space] <= army.pace and self.state.holder.get(foe.space) != other.side:
                    _, suffers, inflicts = self.estimates.battle(army.strength, foe.strength, army.rating, foe.rating)
                    gain = max(gain, min(inflicts, foe.steps) - suffers)
        return _size(gain)

    def figures(self, other: "Camp", winner: str | None) -> list[float]:
        """`winner` is the side that would win as things stand, which takes fewer risks."""
        state, content = self.state, self.state.content
        own = {power for power, side in state.alignment.items() if side == self.side}
        lost = {*state.fallen, *state.prisoners, *state.offstage}
        leaders = [leader for id, leader in content.leaders.items() if leader.power in own and id not in lost]
        pooled = sum([tally(pool.units).strength for power, pool in state.pools.items() if power in own])
        first, second, *_ = *[column.army.strength for column in self.columns], 0, 0
        chief = content.leaders[self.columns[0].army.force.leaders[0]] if self.columns else None
        crusade = self.estimates.crusade
        return [
            self.this_year / 7,
            bool(self.this_year),
            state.active == self.side,
            min(max(len(state.hands[self.side]) - self.this_year, 0), 2) / 2,
            _size(self._in_all + pooled),
            _size((self._in_all + pooled) * bool(self.later)),
            _size(first),
            _size(second),
            _size(self._staying),
            _size(self._unled),
            _size(pooled),
            _size(sum([self.estimates.rates[power] for power in own if state.roster[power]]) * self.later / 7),
            max([leader.battle for leader in leaders], default=0) / 4,
            _size(sum([leader.command for leader in leaders])),
            chief.battle / 4 if chief else 0,
            (4 - chief.strategy) / 3 if chief else 0,
            bool(self.columns) and self.columns[0].army.stays,
            bool(self.columns) and self.columns[0].army.space in state.sieges,
            state.advantage == self.side,
            bool(crusade and self.side == CHRISTIAN and state.turn < crusade.turn),
            bool(bonuses.forbidden(state, self.side, "attacking")),
            self._best_battle(other),
            _size(self._shut_in),
            winner == self.side,
        ]


class Approach(NamedTuple):
    """What one army could do at one stronghold."""

    army: Army
    #: How soon it could be there, from 1 to 0; and the chances that it takes the place at all, this year, and at once.
    delay: float
    in_all: float
    this_year: float
    at_once: float


def _approach(camp: Camp, column: Column, walls: Walls, relief: int) -> Approach:
    """`relief` is the strength of the strongest enemy army within a move."""
    army, chart, space = column.army, camp.state.content.charts.surrender, walls.space
    away = camp.distance[space][army.space]
    marches = -(-away // army.pace) or not walls.besieged
    if marches > min(camp.in_all, 4) or space in column.closed:
        return Approach(army, 0, 0, 0, 0)
    call = 0.0
    if not walls.besieged:
        roll = column.call + chart.failed_call * camp.state.failed_calls.get(space, 0) - walls.resistance
        call = min(max(roll + chart.relief_near * (2 * relief >= army.strength), 0), 6) / 6
    in_all = this_year = call
    if camp.may_besiege(army, walls):
        falls = camp.siege(army, walls).falls[min(walls.resistance, MOST_RESISTANCE)]
        in_all += (1 - call) * falls[min(camp.in_all - marches, MOST_CARDS)] / CARD_DISCOUNT
        this_year += (1 - call) * falls[min(max(camp.this_year - marches, 0), MOST_CARDS)] / CARD_DISCOUNT
    delay, in_time = column.delay[away or int(marches)], marches <= camp.this_year
    return Approach(army, delay, in_all * delay, this_year * delay * in_time, call * (marches == 1 and in_time))


class Reading:
    """A position's figures. There is a row for each stronghold that matters, and each side that might take it."""

    def __init__(self, state: KingdomState) -> None:
        self.state, self.camps = state, {side: Camp(state, side) for side in SIDES}
        self.estimates, self._rounds = self.camps[CHRISTIAN].estimates, rounds_left(state, state.content.scenario.turns)

    def war(self) -> dict[str, list[float]]:
        """By the side that would take a stronghold."""
        state, christian, muslim = self.state, self.camps[CHRISTIAN], self.camps[MUSLIM]
        rounds, crusade = self._rounds, self.estimates.crusade
        deadline = rounds_left(state, crusade.turn - 1) if crusade and state.turn < crusade.turn else rounds
        time = [
            min(christian.later / 21, 1.5),
            bool(christian.later),
            exp(-rounds / 3),
            exp(-rounds / 10),
            exp(-deadline / 6),
        ]
        winner, _ = outlook(state)
        own, other = christian.figures(muslim, winner), muslim.figures(christian, winner)
        return {CHRISTIAN: [*time, 1, *own, *other], MUSLIM: [*time, 0, *other, *own]}

    def rows(self) -> Iterator[tuple[str, str, list[float]]]:
        """Each with its stronghold and its taker."""
        state, worth = self.state, self.estimates.prize
        for side, camp in self.camps.items():
            other, found = self.camps[ENEMY[side]], []
            #: For each army, the sum of its hopes, since it can go for only one thing at a time.
            hopes = [0.0] * len(camp.columns)
            for space in self.estimates.scored:
                if space in state.owner and held_by(state, space) != side:
                    walls = camp.walls(self._site(space, side))
                    near, relief = camp.distance[walls.space], 0
                    for army, *_ in other.columns:
                        if 0 < near[army.space] <= army.pace and army.strength > relief:
                            relief = army.strength
                    approaches = [_approach(camp, column, walls, relief) for column in camp.columns]
                    for index, each in enumerate(approaches):
                        hopes[index] += (each.in_all * worth[space]) ** 2
                    found.append((space, walls, approaches))
            for space, walls, approaches in found:
                share = 0.0
                for each, hope in zip(approaches, hopes, strict=True):
                    share = max(share, hope and (each.in_all * worth[space]) ** 2 / hope)
                yield (
                    space,
                    side,
                    [share, *self._place(space, camp, other, walls), *self._armies(camp, other, walls, approaches)],
                )

    def _site(self, space: str, side: str) -> str:
        """Where a stronghold is won. In a civil war, that is wherever the other side's claimant is."""
        state = self.state
        if (power := state.owner[space]) in state.divided:
            for leader in state.content.powers[power].leaders:
                if (where := find_leader(state, leader)) and where[0] != side and where[1] in state.holder:
                    return where[1]
        return space

    def _place(self, space: str, camp: Camp, other: Camp, walls: Walls) -> list[float]:
        state, content, owner = self.state, self.state.content, self.state.owner[space]
        coast, siege = self.estimates.coast[space], state.sieges.get(walls.space)
        besieged = siege is not None and siege.besieger == camp.side
        courted = bool(content.powers[owner].diplomacy)
        return [
            min(self.estimates.prize[space], 8) / 5,
            space in content.castles,
            state.holder[space] == NEUTRAL,
            owner in state.divided,
            content.powers[content.first_owner.get(space, owner)].alignment == camp.side,
            # In a siege, a low resistance is most often seen where the besieger is too weak to use it.
            0 if besieged else walls.resistance / 7,
            _size(walls.strength),
            min(walls.steps, 16) / 10,
            walls.rating / 4,
            besieged,
            besieged and siege is not None and siege.blockade,
            coast * _size(camp.afloat),
            coast * _size(other.afloat),
            camp.home(space),
            other.home(space),
            camp.embassy(owner) if courted else 0,
            other.embassy(owner) if courted and state.holder[space] == NEUTRAL else 0,
            _size(camp.stakes[space]),
            besieged and _size(tally(outside(state, camp.side, walls.space).units).strength),
        ]

    def _armies(self, camp: Camp, other: Camp, walls: Walls, approaches: list[Approach]) -> list[float]:
        lead, second, this_year, at_once, weight = None, 0.0, 0.0, 0.0, 0.0
        for each in approaches:
            if lead is None or each.in_all > lead.in_all:
                lead, second = each, lead.in_all if lead else 0
            elif each.in_all > second:
                second = each.in_all
            this_year, at_once = max(this_year, each.this_year), max(at_once, each.at_once)
            weight = max(weight, each.delay * _size(each.army.strength))
        relief = at_hand = presence = assault = 0.0
        near = camp.distance[walls.space]
        for army, _, _, delay in other.columns:
            away = near[army.space]
            presence = max(presence, delay[away] * _size(army.strength))
            if lead and lead.delay:
                wins = other.wins(army, lead.army, plus=1)
                relief = max(relief, wins * delay[away])
                at_hand = max(at_hand, wins * (away <= army.pace and other.this_year > 0))
        if lead and walls.besieged and lead.army.space == walls.space:
            column = camp.column(lead.army.strength) - walls.resistance
            assault = self.estimates.assault(column, camp.column(walls.strength), min(walls.steps, 12), 0)
        hope = lead.in_all if lead else 0
        unopposed, soon = hope * (1 - relief), this_year * (1 - at_hand)
        # Near the end these chances are all but the forecast itself, which the network would be slow to learn.
        ending = [
            _odds(soon) * (not camp.later),
            _odds(unopposed) * exp(-self._rounds / 10),
            this_year * exp(-self._rounds / 3),
            not (this_year or camp.later),
        ]
        return [hope, second, this_year, at_once, weight, assault, relief, at_hand, presence, unopposed, soon, *ending]
