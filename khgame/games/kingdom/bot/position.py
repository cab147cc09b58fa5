"""One side's evaluation of a position: its armies, their aims, and the threats to them."""

from functools import cached_property
from math import exp

from attrs import define

from khgame.engine.log import total
from khgame.games.kingdom.bot.estimates import CARD_DISCOUNT, estimates_for
from khgame.games.kingdom.content.bundle import FAR
from khgame.games.kingdom.content.terms import BOTH, ENEMY, MUSLIM, NEUTRAL
from khgame.games.kingdom.pieces import NOBODY, Force, tally
from khgame.games.kingdom.rules.alignment import bloc
from khgame.games.kingdom.rules.gather import best
from khgame.games.kingdom.rules.resistance import resistance_parts
from khgame.games.kingdom.rules.stacks import closed_to, command, find_leader, stacks
from khgame.games.kingdom.rules.victory import outlook
from khgame.games.kingdom.state import KingdomState

#: A point of strength, in VP, with plenty of the game left. One that cannot be replaced is worth more.
POINT = 0.13
IRREPLACEABLE = 1.5
MOST_AIMS = 4
#: Progress toward one aim also brings nearer whatever comes after it.
TEMPO = 1.9
#: The share of a stronghold's worth that is at risk from armies yet to muster or land.
DISTANT_THREAT = 0.12
#: The weights of an army's standing guard, of its being open to attack, and of a siege that it could relieve.
POST = 0.3
CAUTION = 0.55
RELIEF = 0.5


@define
class Army:
    """Some pieces in a space, added up."""

    space: str
    force: Force
    units: int
    strength: int
    steps: int
    rating: int
    pace: int
    mounted: bool
    #: It keeps the field over winter.
    stays: bool
    #: What each step that it loses costs, in VP.
    step_worth: float
    inside: bool = False


@define
class Defences:
    """A stronghold that could be attacked, with whoever would defend it."""

    space: str
    prize: float
    resistance: int
    strength: int
    steps: int
    rating: int
    units: int
    besieged: bool


#: Somewhere worth going, and what being there would be worth.
Aim = tuple[str, float]


class Evaluation:
    def __init__(self, state: KingdomState, side: str) -> None:
        content = state.content
        self.state, self.side, self.enemy = state, side, ENEMY[side]
        self.estimates = estimates_for(content)
        self.distance = content.distance
        self.column = content.charts.combat.column
        rounds = content.house.rounds
        #: Cards still to come after this one: this year, and before the game is decided.
        self.this_year = max(min(rounds - state.round, len(state.hands[side])), 0) if state.round else rounds
        self.in_all = self.this_year + rounds * (content.scenario.turns - max(state.turn, 1))
        self.point = POINT * min(0.15 + self.in_all / 8, 1)
        crusade = self.estimates.crusade
        if crusade and side == MUSLIM and state.turn < crusade.turn and state.half_vp[side] < 2 * crusade.muslim_vp:
            self.in_all = self.this_year + rounds * (crusade.turn - 1 - max(state.turn, 1))
        self.foes = [
            self.army(space, force, inside)
            for space, inside, force in stacks(state, self.enemy)
            if force.units and (force.leaders or not inside) and not (inside and space in state.sieges)
        ]
        self.enemy_armies = [foe for foe in self.foes if foe.force.leaders and foe.space not in state.dormant]
        self._walls: dict[str, Defences] = {}
        self._aims: dict[tuple[str, Force], list[Aim]] = {}
        self._threat: dict[str, float] = {}

    def army(self, space: str, force: Force, inside: bool = False) -> Army:
        counted, content = tally(force.units), self.state.content
        stays = not self.estimates.stays.isdisjoint(counted.powers)
        worth = self.point * (counted.strength + 0.3 * counted.steps) / (counted.steps or 1)
        return Army(
            space,
            force,
            len(force.units),
            counted.strength,
            counted.steps,
            content.leaders[force.leaders[0]].battle if force.leaders else 0,
            counted.movement or content.house.leader_movement,
            counted.mounted,
            stays or not self.state.divided.isdisjoint(counted.powers),
            worth * IRREPLACEABLE if stays else worth,
            inside,
        )

    def power_worth(self, power: str) -> float:
        """What it is worth to a side to have a neutral join it."""
        state, members = self.state, bloc(self.state, power)
        held = sum([self.estimates.prize[space] for space, owner in sorted(state.owner.items()) if owner in members])
        return held / self.estimates.tracks + 1.5 * self.point * sum([state.roster[each] for each in members])

    def _defences_of(self, space: str, prize: float) -> Defences:
        state = self.state
        holder, siege = state.holder[space], state.sieges.get(space)
        within = state.inside.get(space)
        if within is None:
            present = state.forces.get(self.enemy if holder == BOTH else holder, {})
            within = present.get(space) or (state.forces[NEUTRAL].get(space, NOBODY) if holder == BOTH else NOBODY)
        counted, own = tally(within.units), 1 if space in state.low else 2
        resistance = siege.resistance if siege else max(total(resistance_parts(state, space)), 0)
        rating = state.content.leaders[within.leaders[0]].battle if within.leaders else 0
        strength, steps = counted.strength + own, counted.steps + own
        if siege and siege.blockade:
            strength, steps = own + counted.strength * 3 // 4, own + counted.steps * 3 // 4
        prize += 0.5 * self.point * counted.strength
        return Defences(space, prize, resistance, strength, steps, rating, len(within.units), siege is not None)

    @cached_property
    def prizes(self) -> dict[str, float]:
        """What taking each stronghold would be worth, for those that are worth anything."""
        state, found = self.state, {}
        offence: dict[str, float] = {}
        castle_prize = next(
            (rule for rule in self.estimates.castle_prizes if rule.side == self.side and rule.is_open(state)), None
        )
        for space, worth in self.estimates.prize.items():
            holder, owner = state.holder[space], state.owner[space]
            if holder == self.enemy and space not in state.shared:
                found[space] = worth / 2 if owner in state.unscored_powers else worth
                if castle_prize and castle_prize.is_offered_for(state, space):
                    found[space] += 0.5 / self.estimates.tracks
            elif holder == NEUTRAL and worth >= 1:
                if owner not in offence:
                    offence[owner] = self._cost_of_attacking(owner)
                # Once attacked it is the enemy's, and so is worth as much to take as any of his.
                if worth > offence[owner]:
                    found[space] = worth - offence[owner]
        # In a civil war, the whole power goes to whoever is rid of the other side's leader.
        for power in sorted(state.divided):
            for leader in state.content.powers[power].leaders:
                where = find_leader(state, leader)
                if where and where[0] != self.side and where[1] in state.holder:
                    found[where[1]] = self.power_worth(power) * self.estimates.tracks
        return found

    def walls(self, space: str) -> Defences:
        found = self._walls.get(space)
        if found is None:
            found = self._walls[space] = self._defences_of(space, self.prizes.get(space, 0))
        return found

    def _cost_of_attacking(self, power: str) -> float:
        """A side that keeps no track gains only the power's army."""
        worth = self.power_worth(power)
        if self.enemy in self.state.half_vp:
            return worth
        return 0.25 * worth

    def battle(
        self, attacker: Army, defender: Army, attack_plus: int = 0, defence_plus: int = 0
    ) -> tuple[float, float]:
        """The attacker's chance of winning, and what he can expect to gain from the losses on both sides."""
        edge = attacker.rating - defender.rating
        if edge > 0:
            attack_plus += edge
        else:
            defence_plus -= edge
        wins, suffers, inflicts = self.estimates.battle(attacker.strength, defender.strength, attack_plus, defence_plus)
        return wins, self._loss(defender, inflicts) - self._loss(attacker, suffers)

    def _loss(self, army: Army, steps: float) -> float:
        if steps < 0.6 * army.steps:
            return steps * army.step_worth
        leaders = 4 * self.point * len(army.force.leaders)
        return min(steps, army.steps) * army.step_worth + leaders * min(steps / (army.steps or 1), 1)

    def siege_cards(self, army: Army, walls: Defences) -> float:
        """The cards that it would take the army to have the stronghold, once it is there."""
        edge = (army.rating > walls.rating) - (army.rating < walls.rating)
        cards = self.estimates.siege(self.column(army.strength), walls.strength, walls.steps, edge, walls.resistance)
        if walls.besieged:
            return cards
        if army.units < 2 or 2 * army.units < walls.units:
            cards = 30
        roll = 6 + (army.rating >= 3) - 2 * (army.units < 6)
        return cards * (1 - min(max(roll - walls.resistance, 0), 6) / 7)

    def security(self, army: Army, space: str) -> float:
        """How far an army could count on being left alone here."""
        safe, distance = 1.0, self.distance[space]
        for foe in self.enemy_armies:
            away = distance[foe.space]
            if away <= 4 * foe.pace and 2 * foe.strength > army.strength:
                wins, _ = self.battle(foe, army, attack_plus=1)
                safe = min(safe, 1 - wins * (0.9 - 0.15 * away / foe.pace))
        return safe

    def worth_of_siege(self, army: Army, walls: Defences, travel: float = 0) -> float:
        cards = self.siege_cards(army, walls)
        spare = self.in_all - travel - cards
        in_time = 1 if spare >= 1 else max(0.65 + 0.2 * spare, 0) if self.in_all >= travel else 0
        return (
            walls.prize * CARD_DISCOUNT ** (cards + cards * cards / 30) * in_time * self.security(army, walls.space)
            if in_time
            else 0
        )

    def aims(self, army: Army) -> list[Aim]:
        """The few places that the army has most reason to go to."""
        found = self._aims.get((army.space, army.force))
        if found is None:
            found = self._aims[army.space, army.force] = self._find_aims(army) if army.units else []
        return found

    def _find_aims(self, army: Army) -> list[Aim]:
        distance, pace = self.distance[army.space], army.pace
        closed, reach = closed_to(self.state, army.force), (self.in_all + 1) * pace
        rough = [
            (prize * CARD_DISCOUNT ** (2 * distance[space] / pace), space)
            for space, prize in self.prizes.items()
            if distance[space] < (reach if prize >= 1 else pace + 1) and space not in closed
        ]
        rough.sort(reverse=True)
        found = [
            (space, self.worth_of_siege(army, self.walls(space), max(distance[space] / pace - 1, 0)))
            for _, space in rough[: MOST_AIMS + 2]
        ]
        for foe in self.foes:
            besieging = foe.space in self.state.sieges
            if distance[foe.space] <= pace * (4 if besieging else 2) and foe.space not in closed and not foe.inside:
                found.append((foe.space, (RELIEF if besieging else 0.45) * self.attack(army, foe)))
        found.sort(key=lambda aim: -aim[1] * CARD_DISCOUNT ** (distance[aim[0]] / pace))
        return [aim for aim in found[:MOST_AIMS] if aim[1] > 0]

    def attack(self, army: Army, foe: Army) -> float:
        """What going for an enemy force is worth, allowing for its slipping away."""
        state, space = self.state, foe.space
        siege = state.sieges.get(space)
        if siege is not None and siege.besieger == self.enemy:
            within = state.inside.get(space, NOBODY)
            joined = self.army(space, army.force.plus(within, state.content.rank)) if within else army
            wins, gain = self.battle(joined, foe, attack_plus=1)
            return gain + wins * self.estimates.prize[space] * CARD_DISCOUNT ** (1 + siege.resistance)
        _, gain = self.battle(army, foe)
        if gain <= 0:
            return gain
        if state.holder.get(space) in (self.enemy, BOTH) and (foe.units <= 4 or space not in state.content.castles):
            return 0
        return gain * (1 - min(foe.rating + foe.mounted, 5) / 6)

    def aim_value(self, army: Army, aims: list[Aim], space: str) -> float:
        """The best of the aims from `space`, and something of the next best.

        An army that will go home in winter must get there this year.
        """
        first = second = 0.0
        distance, pace, delay = self.distance[space], army.pace, self.estimates.delay[army.pace]
        this_year = FAR if army.stays else self.this_year * pace
        for aim, worth in aims:
            away = distance[aim]
            if not away and space in self.state.sieges:
                worth *= 1.25  # a siege that is given up must be begun again
            worth *= delay[away] if away <= this_year else 0.1 * delay[away]
            if worth > first:
                first, second = worth, first
            elif worth > second:
                second = worth
        return self.attack_weight * (first + 0.3 * second)

    def threat(self, space: str) -> float:
        """What a friendly stronghold stands to lose, with nobody in it."""
        found = self._threat.get(space)
        if found is None:
            found = 0.0
            if self.state.holder.get(space) in (self.side, BOTH):
                prize, distance = self.estimates.prize[space], self.distance[space]
                found = prize * DISTANT_THREAT * min(self.in_all / 4, 1)
                for foe in self.enemy_armies:
                    # An army with no road here may yet come by sea.
                    away = min(distance[foe.space] / foe.pace, 5)
                    if away <= self.in_all + 1:
                        found = max(found, prize * min(foe.strength / 16, 1) * 0.65**away)
            self._threat[space] = found
        return found

    def guard(self, space: str, strength: int, rating: int = 0) -> float:
        """What so much strength in a friendly stronghold saves."""
        threat = self.threat(space)
        if not threat:
            return 0
        most = 0.3 if space in self.state.content.castles else 0.55
        return threat * most * (1 - exp(-(strength + rating) / 5))

    def danger(self, army: Army, space: str) -> float:
        """What the army risks by standing here."""
        state = self.state
        if state.holder.get(space) in (self.side, BOTH) and (army.units <= 4 or space not in state.content.castles):
            return 0
        worst, distance = 0.0, self.distance[space]
        for foe in self.enemy_armies:
            if 0 < distance[foe.space] <= foe.pace and 2 * foe.strength > army.strength:
                worst = max(worst, self.battle(foe, army)[1])
        return CAUTION * worst * (1 - min(army.rating + army.mounted, 5) / 6)

    def led(self, space: str, stack: Force) -> Army:
        """The part of a stack that counts for attack: all of it in a siege, else what its leaders can command."""
        if space not in self.state.sieges:
            stack = Force(stack.leaders, best(stack.units, command(self.state, stack.leaders)))
        return self.army(space, stack)

    def standing(self, army: Army, aims: list[Aim], space: str) -> float:
        """All that an army's being here is worth.

        Only one army moves on a card, so its prospects count by its share of the side's strength.
        Splitting an army then gains nothing by itself.
        """
        value = self.aim_value(army, aims, space) * (0.2 + 0.8 * min(army.strength / self.main_strength, 1.2))
        if space in self.state.holder:
            value += self.post(space, army.strength, army.rating)
        return value - self.danger(army, space)

    def post(self, space: str, strength: int, rating: int = 0) -> float:
        """What an army saves by standing guard. It could also do that from the field, by relieving."""
        return self.guard(space, strength, rating) * (1.2 if space in self.state.sieges else POST)

    def stack_worth(self, space: str, stack: Force) -> float:
        if not stack.units:
            return 0
        led = self.led(space, stack)
        whole = led if led.units == len(stack.units) else self.army(space, stack)
        value = self.standing(led, self.aims(led), space) + self.danger(led, space) - self.danger(whole, space)
        return value + self.post(space, whole.strength, led.rating) - self.post(space, led.strength, led.rating)

    @cached_property
    def main_strength(self) -> float:
        """The strength of a worthy main army."""
        state = self.state
        forces = [force for _, _, force in stacks(state, self.side)]
        if state.march is not None and state.march.side == self.side:
            forces.append(state.march.force)
        return max(0.6 * sum([tally(force.units).strength for force in forces]), 1)

    @cached_property
    def attack_weight(self) -> float:
        """How much weight attack gets. A side that is not winning must take more risks as time runs out."""
        if outlook(self.state)[0] == self.side:
            return TEMPO * 0.85
        return TEMPO * (1.2 + 0.6 * (self.in_all < 11))
