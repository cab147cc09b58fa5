"""One side's evaluation of a position: what its armies could aim at, and what each is worth where it stands."""

from collections.abc import Sequence
from functools import cached_property
from typing import NamedTuple

from attrs import define

from khgame.engine.frozen import evolve
from khgame.games.kingdom.bot.defence import Defence
from khgame.games.kingdom.bot.sieges import CARD_DISCOUNT, MOST_CARDS, MOST_RESISTANCE
from khgame.games.kingdom.bot.survey import Army
from khgame.games.kingdom.bot.weights import Terms, weights
from khgame.games.kingdom.content.bundle import FAR
from khgame.games.kingdom.content.terms import BOTH, NEUTRAL
from khgame.games.kingdom.pieces import NOBODY, Force, tally
from khgame.games.kingdom.rules.alignment import bloc
from khgame.games.kingdom.rules.stacks import closed_to, find_leader, stacks
from khgame.games.kingdom.rules.victory import outlook
from khgame.games.kingdom.state import KingdomState

MOST_AIMS = 4
#: How much of a relief's worth, and of a battle's, is still there when an army that sets out now arrives.
RELIEF, CHASE = 0.6, 0.45
#: The boldness of a side that would win as things stand, of one that would not, and what the end adds to that.
AHEAD, BEHIND, LATE = 1.25, 1.5, 0.4
#: That of a side which would lose, in the last year.
DESPERATE = 3.2
#: What is left of a siege's worth with no leader to assault or to slip away.
LEADERLESS = 0.2
#: How surely an enemy army that is at hand comes to raise a siege.
RELIEVES = 0.86
#: What the second best of an army's aims counts for.
SECOND_AIM = 0.26
_NO_SIEGE = (0.0,) * (MOST_CARDS + 1)


@define
class Aim:
    """Somewhere worth going."""

    space: str
    #: What arriving brings at once: by a call for surrender, or by a battle.
    at_once: float
    #: What a siege would then be for, and its chance by the cards left.
    prize: float = 0
    falls: Sequence[float] = _NO_SIEGE

    def worth(self, cards: int) -> float:
        return self.at_once + self.prize * self.falls[cards if cards < MOST_CARDS else -1] if cards >= 0 else 0


class Standing(NamedTuple):
    """What some pieces are worth where they stand."""

    prospects: float = 0
    siege: float = 0
    urgent_guard: float = 0
    guard: float = 0
    cover: float = 0
    danger: float = 0
    #: The strength under leaders, counted so that one large army is worth more than two small ones.
    mass: float = 0


def beside_siege(prospects: float, siege: float) -> float:
    """What an army's other aims add to a siege: it can turn to them afterwards, or instead."""
    return max(prospects - siege, 0.35 * prospects)


class Evaluation(Defence):
    def __init__(self, state: KingdomState, side: str) -> None:
        super().__init__(state, side)
        self._aims: dict[tuple[str, Force], list[Aim]] = {}
        self._targets: dict[tuple[str, int, int, int], Aim] = {}
        self._standings: dict[tuple[str, Force], Standing] = {}
        self._covers: dict[Force, list[tuple[str, float]]] = {}

    @cached_property
    def situation(self) -> tuple[bool, bool, bool]:
        """Which of `weights.SITUATIONS` the side is in."""
        return outlook(self.state)[0] != self.side, not self.later, self.this_year < 2

    @cached_property
    def _weights(self) -> dict[str, float]:
        return weights(self.situation)

    def weigh(self, terms: Terms) -> float:
        value, known = 0.0, self._weights
        for name, amount in terms.items():
            value += amount * known[name]
        return value

    def power_worth(self, power: str) -> float:
        """What it is worth to a side to have a neutral join it."""
        state, members = self.state, bloc(self.state, power)
        held = sum([stake for space, stake in self.stakes.items() if state.owner[space] in members])
        return held / self.estimates.tracks + 1.5 * self.point * sum([state.roster[each] for each in members])

    @cached_property
    def prizes(self) -> dict[str, float]:
        """What taking each stronghold would be worth, for those that are worth anything."""
        state, found = self.state, {}
        offence: dict[str, float] = {}
        castle_prize = next(
            (rule for rule in self.estimates.castle_prizes if rule.side == self.side and rule.is_open(state)), None
        )
        for space, worth in self.stakes.items():
            holder, owner = state.holder[space], state.owner[space]
            if holder == self.enemy and space not in state.shared:
                found[space] = worth / 2 if owner in state.unscored_powers else worth
                if castle_prize and castle_prize.is_offered_for(state, space):
                    found[space] += 0.5 / self.estimates.tracks
            elif holder == NEUTRAL and worth >= 1:
                if owner not in offence:
                    offence[owner] = self._cost_of_attacking(owner)
                if worth > offence[owner]:
                    found[space] = worth - offence[owner]
        # In a civil war, the whole power goes to whoever is rid of the other side's leader.
        for power in sorted(state.divided):
            for leader in state.content.powers[power].leaders:
                where = find_leader(state, leader)
                if where and where[0] != self.side and where[1] in state.holder:
                    found[where[1]] = self.power_worth(power) * self.estimates.tracks
        for leader in self.bounties.dead:
            where = find_leader(state, leader)
            if where and where[0] == self.enemy and where[1] in found:
                found[where[1]] += 0.6 * self.bounties.at_bay((leader,))
        boldness = self.boldness
        return {space: worth * boldness for space, worth in found.items()}

    @property
    def boldness(self) -> float:
        """How much more a gain counts than a loss. A side that is not winning must take risks as time runs out."""
        if not self.later and outlook(self.state)[0] == self.enemy:
            return DESPERATE
        return BEHIND + LATE * (self.in_all < 11) if self.situation[0] else AHEAD

    def _cost_of_attacking(self, power: str) -> float:
        """A side that keeps no track gains only the power's army."""
        return self.power_worth(power) * (1.2 if self.enemy in self.state.half_vp else 0.25)

    def security(self, army: Army, space: str) -> float:
        """How far an army could count on being left alone here."""
        safe, distance = 1.0, self.distance[space]
        for foe in self.enemy_armies if self.enemy_this_year + self.later else ():
            away = distance[foe.space]
            if self.this_year < 2 and self.later and not foe.stays:
                away = min(away, 2 * foe.pace)  # It can muster nearer in the spring.
            if away <= 4 * foe.pace and 2 * foe.strength > army.strength:
                safe = min(safe, 1 - self.wins(foe, army, plus=1) * (RELIEVES - 0.15 * away / foe.pace))
        return safe

    def relief_is_near(self, army: Army, space: str) -> bool:
        distance = self.distance[space]
        return any(
            0 < distance[foe.space] <= foe.pace and 2 * foe.strength >= army.strength for foe in self.enemy_armies
        )

    def prize(self, space: str) -> float:
        """What taking a stronghold is worth, with those who would be taken in it."""
        return self.prizes.get(space, 0) + 0.5 * self.point * max(self.walls(space).strength - 2, 0)

    def target(self, army: Army, space: str) -> Aim:
        """An enemy stronghold, as an aim for this army."""
        key = space, army.strength, army.units, army.rating
        found = self._targets.get(key)
        if found is None:
            walls, prize = self.walls(space), self.prize(space)
            call = self.call(army, walls) and self.call(army, walls, self.relief_is_near(army, space))
            found = self._targets[key] = Aim(space, call * prize)
            if self.may_besiege(army, walls):
                found.prize = (1 - call) * prize * self.security(army, space)
                found.falls = self.siege(army, walls).falls[min(walls.resistance, MOST_RESISTANCE)]
        return found

    def aims(self, army: Army) -> list[Aim]:
        """The few places that the army has most reason to go to."""
        found = self._aims.get((army.space, army.force))
        if found is None:
            found = self._aims[army.space, army.force] = self._find_aims(army) if army.units else []
        return found

    @cached_property
    def _rich(self) -> list[tuple[str, float]]:
        least = min(0.7, 0.5 * max(self.prizes.values(), default=0))
        return [(space, prize) for space, prize in self.prizes.items() if prize >= least or space in self.state.sieges]

    def _find_aims(self, army: Army) -> list[Aim]:
        distance, pace = self.distance[army.space], army.pace
        closed, reach = closed_to(self.state, army.force), min((self.in_all + 1) * pace, FAR - 1)
        delay = self.estimates.delay[pace]
        rough = [
            (prize * delay[distance[space]], space)
            for space, prize in self._rich
            if distance[space] <= reach and space not in closed
        ]
        rough.sort(reverse=True)
        found = [self.target(army, space) for _, space in rough[: MOST_AIMS + (army.units > 3)]]
        for space, foe in self.foes.items():
            besieging = space in self.state.sieges
            if foe.inside or space in closed or (not besieging and army.strength <= foe.strength):
                continue
            if distance[space] <= pace * (4 if besieging or self._is_wanted(foe) else 2):
                _, gain, saved = self.attack(army, foe)
                found.append(Aim(space, (RELIEF if besieging else CHASE) * (gain + saved)))
        found = [aim for aim in found if aim.worth(self.in_all) > 0]
        found.sort(key=lambda aim: -aim.worth(self.in_all) * delay[distance[aim.space]])
        return found[:MOST_AIMS]

    def _is_wanted(self, foe: Army) -> bool:
        """Whether to beat it would bring a victory nearer."""
        return bool(self.bounties.step.get(self.enemy) or self.bounties.at_bay(foe.force.leaders))

    def peril(self, space: str) -> float:
        """What the enemy's siege of a stronghold stands to take."""
        foe, walls = self.army(space, self.state.forces[self.enemy].get(space, NOBODY)), self.walls(space)
        falls = self.taking(foe, walls, self.enemy_this_year + self.later) / CARD_DISCOUNT
        return falls * (self.stakes[space] + 0.5 * self.point * walls.strength)

    def attack(self, army: Army, foe: Army) -> tuple[float, float, float]:
        """Going for an enemy force, which may slip away: the chance of being left in possession of the space,
        the balance of losses, and what is saved by raising a siege there."""
        state, space = self.state, foe.space
        siege = state.sieges.get(space)
        if siege is not None and siege.besieger == self.enemy:
            within = state.inside.get(space, NOBODY)
            joined = self.army(space, army.force.plus(within, state.content.rank)) if within else army
            wins, gain = self.battle(joined, foe, attack_plus=1)
            return wins, gain, wins * self.peril(space)
        wins, gain = self.battle(army, foe)
        if gain <= 0:
            return wins, gain, 0
        if state.holder.get(space) in (self.enemy, BOTH) and (foe.units <= 4 or space not in state.content.castles):
            return 1, 0, 0
        escapes = min(foe.rating + foe.mounted, 5) / 6
        return escapes + (1 - escapes) * wins, gain * (1 - escapes), 0

    def prospects(self, army: Army, aims: list[Aim], space: str) -> float:
        """The best of the aims from `space`, and something of the next best.

        An army that will go home in winter must get there this year.
        """
        first = second = 0.0
        distance, pace, delay = self.distance[space], army.pace, self.estimates.delay[army.pace]
        for aim in aims:
            away = distance[aim.space]
            marches = -(-away // pace) or 1
            worth = aim.worth(self.in_all - marches) * delay[away or 1]
            if marches > self.this_year and not army.stays:
                worth *= 0.1
            if worth > first:
                first, second = worth, first
            elif worth > second:
                second = worth
        return first + SECOND_AIM * second

    def danger(self, army: Army, space: str) -> float:
        """What the army risks by standing here."""
        state = self.state
        sheltered = state.holder.get(space) in (self.side, BOTH)
        if not self.enemy_this_year or (sheltered and (army.units <= 4 or space not in state.content.castles)):
            return 0
        worst, distance = 0.0, self.distance[space]
        besieging = state.holder.get(space) == self.enemy
        for foe in self.enemy_armies:
            if 0 < distance[foe.space] <= foe.pace and 2 * foe.strength > army.strength:
                if besieging and (garrison := self.walls(space).strength - 2) > 0:
                    foe = evolve(foe, strength=foe.strength + garrison)
                worst = max(worst, self.battle(foe, army, attack_plus=besieging)[1])
        return worst * (1 - min(max(army.rating + army.mounted - besieging, 0), 5) / 6)

    def _cover_from(self, army: Army, space: str) -> float:
        covered = self._covers.get(army.force)
        if covered is None:
            covered = self._covers[army.force] = self.cover(army)
        most = total = 0.0
        distance = self.distance[space]
        for stronghold, saved in covered:
            if 0 < distance[stronghold] <= 2 * army.pace:
                saved *= 1 if distance[stronghold] <= army.pace else 0.4
                most, total = max(most, saved), total + saved
        # The enemy can go for only one at a time.
        return 0.5 * (most + total)

    def standing(self, army: Army, aims: list[Aim], space: str, whole: Army | None = None) -> Standing:
        """`whole` is the stack of which the army is the part that could march.

        Only one army moves on a card, so its prospects count by its share of the side's strength.
        """
        whole, menace, siege = whole or army, self.menace(space), 0.0
        guard = self.guard(space, whole.force) if menace else 0
        urgent = menace is not None and menace.urgent
        if (works := self.state.sieges.get(space)) and works.besieger == self.side and whole.units:
            siege = self.target(whole, space).worth(self.in_all) * (1 if army.force.leaders else LEADERLESS)
        if space in self.state.holder:
            aims = [aim for aim in aims if aim.space != space] if works or self.state.march else aims
        share = min(army.strength / self.main_strength, 1.2) if army.force.leaders else 0
        return Standing(
            beside_siege(self.prospects(army, aims, space) * (0.3 + 0.7 * share), siege),
            siege,
            guard * urgent,
            guard * (not urgent),
            self._cover_from(army, space) * (0.5 if siege else 1),
            self.danger(whole, space),
            share * army.strength * self.point * (1 if army.stays else min(self.this_year / 4, 1)),
        )

    def stack_worth(self, space: str, stack: Force) -> Standing:
        found = self._standings.get((space, stack))
        if found is None:
            led = self.led(space, stack)
            whole = led if led.units == len(stack.units) else self.army(space, stack)
            found = self.standing(led, self.aims(led) if stack.leaders else [], space, whole) if stack else Standing()
            self._standings[space, stack] = found
        return found

    @cached_property
    def main_strength(self) -> float:
        """The strength of a worthy main army."""
        state = self.state
        forces = [force for _, _, force in stacks(state, self.side)]
        if state.march is not None and state.march.side == self.side:
            forces.append(state.march.force)
        if not state.round:
            forces += [pool for power, pool in state.pools.items() if state.alignment[power] == self.side]
        return max(0.6 * sum([tally(force.units).strength for force in forces]), 1)
