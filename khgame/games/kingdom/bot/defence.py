"""What a side's strongholds stand to lose, and what a garrison or an army near by would save."""

from functools import cached_property

from attrs import define

from khgame.games.kingdom.bot.survey import Army, Survey, cards_this_year
from khgame.games.kingdom.content.terms import BOTH
from khgame.games.kingdom.pieces import NOBODY, Force, tally, together
from khgame.games.kingdom.rules.stacks import closed_to, command
from khgame.games.kingdom.state import KingdomState

#: How likely a stronghold is to be attacked in a whole year by an army that is not yet in sight.
DISTANT_THREAT = 0.18
#: An army that is busy with a siege is this much of a threat elsewhere.
BUSY = 0.6
#: What is left of a threat that cannot come before winter sends the garrison home.
NEXT_YEAR = 0.15
#: A point of strength with a small army, and with a great one, against what it saves in a garrison.
SMALL_ARMY, GREAT_ARMY = 0.066, 0.18
#: A stake below this is not worth defending.
TRIFLE = 0.5
MOST_COVERED, LARGEST_GARRISON = 4, 4


@define
class Menace:
    """The army most likely to take a stronghold."""

    foe: Army
    #: How likely it is to come, and soon.
    reach: float
    #: The cards that it would have left on coming.
    cards: int
    #: The chance that it would take the stronghold with nobody in it.
    empty: float
    #: It could come with its next card.
    urgent: bool


class Defence(Survey):
    def __init__(self, state: KingdomState, side: str) -> None:
        super().__init__(state, side)
        self.enemy_this_year = cards_this_year(state, self.enemy)
        self._menaces: dict[str, Menace | None] = {}
        self._guards: dict[tuple[str, Force], float] = {}

    @cached_property
    def _unseen(self) -> Army:
        """A stand-in for whatever the enemy may yet muster, land or bring from afar."""
        state = self.state
        pools = [pool for power, pool in state.pools.items() if state.alignment[power] == self.enemy]
        strengths = [foe.strength for foe in self.enemy_armies] + [tally(pool.units).strength for pool in pools]
        strength = min(max([10, *strengths]), 30)
        return Army("", NOBODY, strength // 2, strength, strength, 2, 5, False, False, 0)

    @cached_property
    def _attackers(self) -> list[tuple[Army, frozenset[str]]]:
        strongest = sorted(self.enemy_armies, key=lambda foe: -foe.strength)[:4]
        return [(self.led(foe.space, foe.force), frozenset(closed_to(self.state, foe.force))) for foe in strongest]

    def menace(self, space: str) -> Menace | None:
        if space not in self._menaces:
            held = self.state.holder.get(space) in (self.side, BOTH) and self.stakes[space] >= TRIFLE
            self._menaces[space] = self._find_menace(space) if held else None
        return self._menaces[space]

    def _find_menace(self, space: str) -> Menace:
        state, distance, walls = self.state, self.distance[space], self.manned(space, NOBODY)
        this_year = self.enemy_this_year
        in_all = this_year + self.later
        reach = DISTANT_THREAT * this_year / state.content.house.rounds * (1 if state.round else 2)
        found = Menace(self._unseen, reach, in_all, self.taking(self._unseen, walls, in_all), False)
        for foe, closed in self._attackers:
            away = distance[foe.space]
            marches = -(-away // foe.pace) if away or walls.besieged else 1
            if marches > min(in_all, 4) or space in closed:
                continue
            reach = self.estimates.delay[foe.pace][away] * (BUSY if away and foe.space in state.sieges else 1)
            reach *= 0.8 ** max(marches - 1, 0) * (1 if marches <= this_year else NEXT_YEAR)
            if reach > found.reach * found.empty:
                empty = self.taking(foe, walls, in_all - marches)
                if reach * empty > found.reach * found.empty:
                    found = Menace(foe, reach, in_all - marches, empty, marches <= min(this_year, 1))
        return found

    def threat(self, space: str) -> float:
        """What a friendly stronghold stands to lose, with nobody in it."""
        menace = self.menace(space)
        return self.stakes[space] * menace.reach * menace.empty if menace else 0

    def guard(self, space: str, garrison: Force) -> float:
        """What these pieces would save of that."""
        menace = self.menace(space)
        if menace is None or not garrison:
            return 0
        found = self._guards.get((space, garrison))
        if found is None:
            falls = self.taking(menace.foe, self.manned(space, garrison), menace.cards)
            found = self._guards[space, garrison] = self.stakes[space] * menace.reach * max(menace.empty - falls, 0)
        return found

    def field_worth(self, strength: int) -> float:
        """What a point of strength is worth with an army of this strength."""
        return SMALL_ARMY + (GREAT_ARMY - SMALL_ARMY) * min(strength / 16, 1) * min((self.this_year + 1) / 3, 1)

    def garrison(self, space: str, stack: Force, strength: int, staying: Force = NOBODY) -> tuple[str, ...]:
        """The units of a stack that would do more good in the stronghold, beside `staying`, than with an army."""
        field = self.field_worth(strength)
        if self.threat(space) < 2 * field:
            return ()
        weakest, rank = tally(stack.units).ranked[::-1], self.state.content.rank

        def gain(units: tuple[str, ...]) -> float:
            return self.guard(space, staying.plus(Force(units=units), rank)) - field * tally(units).strength

        return max((together(weakest[:count]) for count in range(min(len(weakest), LARGEST_GARRISON) + 1)), key=gain)

    @cached_property
    def exposed(self) -> list[tuple[str, Menace, float]]:
        """The strongholds with most to lose if no field army helps them, and how much."""
        state, found = self.state, []
        for space, stake in self.stakes.items():
            if stake >= TRIFLE and (menace := self.menace(space)):
                within = self.occupants(space)
                # An army that marches off will leave only a garrison.
                mobile = space not in state.sieges and min(command(state, within.leaders), len(within.units)) > 4
                found.append(
                    (
                        space,
                        menace,
                        0.5 * self.threat(space) if mobile else self.threat(space) - self.guard(space, within),
                    )
                )
        return sorted(found, key=lambda each: -each[2])[:MOST_COVERED]

    def cover(self, army: Army) -> list[tuple[str, float]]:
        """What the army would save at each exposed stronghold by being within a march of it."""
        found = []
        for space, menace, loss in self.exposed if army.units and army.force.leaders else ():
            if 2 * army.strength >= menace.foe.strength:
                wins = self.wins(army, menace.foe, plus=1) if self.in_all else 0
                found.append((space, loss * (0.2 + 0.8 * wins)))
        return found
