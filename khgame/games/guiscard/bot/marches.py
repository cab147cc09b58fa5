"""What each thing that a group could do in its turn is worth."""

from collections.abc import Sequence
from functools import cached_property

from khgame.engine.frozen import evolve
from khgame.engine.log import total
from khgame.engine.steps import argument, verb
from khgame.games.guiscard.bot import muster
from khgame.games.guiscard.bot.outlook import LATER, Outlook
from khgame.games.guiscard.content.men import Man
from khgame.games.guiscard.content.terms import DENIER, MOST_MEN, PRAGMATIC
from khgame.games.guiscard.rules import hostility, marching, places, routes, summons, supply
from khgame.games.guiscard.rules.steps import DONE
from khgame.games.guiscard.state import Group, GuiscardState
from khgame.hexes.grid import Hex

#: How many of the nearest foreign places are weighed; and how far danger, and a place's need of a guard, count.
_TARGETS, DANGER, GUARD = 9, 0.4, 0.3
#: What the next prize is worth beside the present one, and a load.
ONWARD, _LOAD = 0.8, 0.25
#: The share of a weak group's worth that it gains by joining another.
JOINING = 0.7
_NEVER, _FAR = -1000.0, 99


class Marches:
    def __init__(self, state: GuiscardState, group: Group) -> None:
        self.state, self.group, self.seat = state, group, group.seat
        self.outlook, self.country = Outlook(state, group.seat), state.content.country
        self.pace = routes.allowance(state, group)
        self.friends = [each for each in state.groups if each.seat == self.seat and each.men and each is not group]
        self.enemies = [
            each
            for each in state.groups
            if each.seat != self.seat and each.prestige and not places.allied(state, each.seat, self.seat)
        ]

    def _works(self, place: str) -> int:
        return summons.works_after(self.state, self.group, place)

    @cached_property
    def prizes(self) -> list[tuple[Hex, float]]:
        """What it would be worth to arrive at some hexes in a later turn."""
        state, group, away = self.state, self.group, self.country.distances(self.group.hex)
        if not group.prestige:
            return self._errands()
        foreign = [
            (away.get(self.country.places[id].hex, _FAR), id)
            for id, holding in state.places.items()
            if holding.owner != self.seat and not places.allied(state, self.seat, holding.owner)
        ]
        near = [id for _, id in sorted(foreign) if places.can_press(state, group, id)][:_TARGETS]
        found = [(self.country.places[id].hex, self._prize(id)) for id in near]
        bands = [(each.hex, 0.6 * self.outlook.men(each.men)) for each in self.friends if not each.prestige]
        hosts = (each for each in self.friends if muster.belongs_with(state, group, each))
        return found + bands + [(each.hex, JOINING * self.outlook.men(group.men)) for each in hosts]

    def _prize(self, place: str) -> float:
        """Less if it is under truce, or if a friend is there already."""
        hex = self.country.places[place].hex
        taken = any(each.hex == hex and each.prestige for each in self.friends)
        truce = self.state.places[place].truces.get(self.seat, 0) > self.state.turn
        return self.outlook.summons(self.group, place, 0) * (0.3 if taken or truce else 1)

    def _errands(self) -> list[tuple[Hex, float]]:
        """A band joins a commander. A convoy feeds an army, or stocks a place that needs it."""
        state, outlook = self.state, self.outlook
        if self.group.men:
            room = MOST_MEN - len(self.group.men)
            return [
                (each.hex, outlook.men(self.group.men) * (1 - len(each.men) / 60))
                for each in self.friends
                if each.prestige and len(each.men) <= room
            ]
        needy = [
            each for each in self.friends if each.loads < 2 * supply.needs(state, self.seat, each.hex, state.turn + 1)
        ]
        short = (id for id, each in state.places.items() if each.owner == self.seat and outlook.levels(id, -1) < -0.9)
        return [
            *((each.hex, 2 * outlook.hunger(each)) for each in needy),
            *((self.country.places[id].hex, 1.0) for id in short),
        ]

    def _onward(self, hex: Hex, acted: bool) -> float:
        """The best prize, by how many turns it would take. A place that is acted on now is not counted twice."""
        away, best = self.country.distances(hex), 0.0
        for there, worth in self.prizes:
            points = away.get(there, _FAR)
            turns = max(-(-points // self.pace), 1)
            if turns <= self.outlook.left and not (acted and there == hex):
                best = max(best, worth * LATER ** (turns - 1 + 0.25 * points / self.pace))
        return ONWARD * LATER * best * (0.5 if acted else 1)

    def _threats(self, hex: Hex) -> list[Group]:
        away = self.country.distances(hex)
        able = (each for each in self.enemies if self.outlook.left or each.number in self.state.order)
        return [each for each in able if 0 < away.get(each.hex, _FAR) <= routes.allowance(self.state, each)]

    def _danger(self, hex: Hex) -> float:
        threats = self._threats(hex)
        if not threats or places.at_own_walls(self.state, self.seat, hex):
            return 0
        own = self.state.content.ranked(
            [*self.group.men, *(man for each in self.friends if each.hex == hex for man in each.men)]
        )
        if not own:
            return 2 * _LOAD * self.group.loads
        worst = min(
            self.outlook.will_attack(each.men, own) * self.outlook.fight(own, each.men, False) for each in threats
        )
        return DANGER * max(-worst, 0) * max(len(self.group.men), 1) / len(own)

    def _guard(self, hex: Hex) -> float:
        """What an enemy in reach would lose by finding the group in one of its own places."""
        place = places.own_place(self.state, self.seat, hex)
        threats = (
            [*self._threats(hex), *(each for each in self.enemies if each.hex == hex)]
            if place and self.group.men
            else ()
        )
        if not (place and threats):
            return 0
        enemy, worths = max(threats, key=lambda each: len(each.men)), []
        others = tuple(each for each in self.state.groups if each is not self.group)
        for groups in (others, (*others, evolve(self.group, hex=hex))):
            state = self.state.clone()
            state.groups = groups
            worths.append(Outlook(state, enemy.seat).summons(enemy, place, summons.works_after(state, enemy, place)))
        return GUARD * (worths[0] - worths[1])

    def recruits(self, troops: Sequence[str]) -> float:
        return (
            self.outlook.men(list(map(Man, troops))) - summons.price(self.state, troops) * self.outlook.denier / DENIER
        )

    def _recruiting(self, place: str) -> float:
        state, group = self.state, self.group
        best = max(map(self.recruits, summons.levies(state, group, place)), default=0)
        if best <= 0 or state.places[place].owner == self.seat:
            return best
        added = total(hostility.modifiers(state, hostility.of_group(group), hostility.of_place(state, place)))
        return best * state.content.charts.hostility.chances(added)[PRAGMATIC]

    def _summoning(self, place: str) -> float:
        state = self.state
        if state.places[place].owner == self.seat or summons.why_not_summon(state, self.group, place):
            return 0
        return self.outlook.summons(self.group, place, self._works(place))

    def _standing(self, hex: Hex) -> float:
        """To end the march in a hex, with the best action there."""
        state, group, place = self.state, self.group, self.country.place_at.get(hex)
        summoning = self._summoning(place) if place else 0
        worth = max(summoning, self._recruiting(place) if place else 0) + self._onward(hex, summoning > 0)
        here = [each for each in state.groups if each.hex == hex and each is not group]
        worth += sum(2 * _LOAD * each.loads for each in here if group.men and not each.men and each.seat != self.seat)
        own = [group, *(each for each in here if each.seat == self.seat)]
        eats = sum(len(each.men) for each in own) // supply.MEN_TO_A_LOAD
        if eats and group.men and not summoning and not supply.eats_free(state, self.seat, hex, state.turn + 1):
            worth -= _LOAD * eats if sum(each.loads for each in own) >= eats else self.outlook.hunger(group)
        if places.own_place(state, self.seat, hex):
            worth += 0.15 * self.outlook.man * sum(man.wounded for man in group.men)
        return worth + self._guard(hex) - self._danger(hex)

    def _meeting(self, hex: Hex, seat: str) -> float:
        state, outlook, own = self.state, self.outlook, self.group.men
        other = state.content.ranked(state.men_at(hex, seat))
        gain, place = outlook.fight(own, other, True), self.country.place_at.get(hex)
        if places.at_own_walls(state, seat, hex) and gain > 0:
            return self._standing(hex)
        saved = outlook.place(place) * 0.4 if place and places.besieged(state, self.seat, hex) else 0
        winning = outlook.estimates.winning(outlook.estimates.strength(own), outlook.estimates.strength(other))
        loss = min(outlook.fight(own, other, False), 0) * outlook.will_attack(other, own)
        attacks = outlook.will_attack(own, other)
        return attacks * (gain + winning * (saved + max(self._standing(hex), 0))) + (1 - attacks) * loss

    def worth(self, option: str, contested: dict[Hex, str]) -> float:
        here, place = self.group.hex, self.country.place_at.get(self.group.hex, "")
        if option == DONE:
            return self._standing(here) + 0.01
        if option in (marching.SUMMON, marching.RECRUIT):
            gain = self._summoning(place) if option == marching.SUMMON else self._recruiting(place)
            return self._standing(here) + 0.02 + gain / 1000 if gain > 0 else _NEVER
        if option == marching.SALLY:
            besiegers = places.foreign_group_at(self.state, self.seat, here)
            return self._meeting(here, besiegers.seat) if besiegers else _NEVER
        if option == marching.ALL_STAY:
            return _NEVER
        hex = self.country.places[argument(option)].hex if verb(option) == "sail" else argument(option)
        return self._meeting(hex, contested[hex]) if hex in contested else self._standing(hex)


def ranked(state: GuiscardState, step: marching.March, options: Sequence[str]) -> list[tuple[float, str]]:
    """The best first."""
    marches, contested = Marches(state, state.group(step.group)), step.routes(state).contested
    return sorted(((marches.worth(option, contested), option) for option in options), key=lambda each: -each[0])
