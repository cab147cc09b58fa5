"""What places, men and money are worth to a seat, in points at the end; and so what a summons or a meeting is."""

from collections.abc import Sequence

from khgame.engine.log import total
from khgame.games.guiscard.bot.estimates import Walls, estimates, share_lost
from khgame.games.guiscard.content.men import Man
from khgame.games.guiscard.content.terms import BANDS, DENIER, MODERATE, NOBODY, PRAGMATIC
from khgame.games.guiscard.rules import hostility, places, summons, supply
from khgame.games.guiscard.rules.stores import WAGE
from khgame.games.guiscard.state import Group, GuiscardState

#: What a man of strength 1 is worth for each turn that is left, and at most.
A_TURN, MOST = 0.22, 1.4
#: The strength of a hired man; what a gain is worth for being a turn later; and the turns of a siege to look through.
HIRED, LATER, _AHEAD = 1.1, 0.78, 3
#: A commander's worth in points, beside his strength; and what a truce takes from what a place would be worth later.
_COMMANDER, _TRUCE = 2.0, 0.25


class Outlook:
    def __init__(self, state: GuiscardState, seat: str) -> None:
        content = state.content
        self.state, self.seat, self.estimates = state, seat, estimates(content)
        #: The turns after this one.
        self.left = content.campaign.turns - state.turn
        #: What one rival's loss is worth.
        self.spite = 1 / max(len(content.seats) - len(state.out) - 1, 1)
        self.man = min(A_TURN * self.left, MOST)
        self.denier = max(1 / content.campaign.deniers_per_point, HIRED * self.man * DENIER / WAGE * (self.left > 1))
        self._summonses: dict[object, float] = {}

    def men(self, men: Sequence[Man]) -> float:
        return self.man * self.estimates.strength(men) + _COMMANDER * bool(men and men[0].prestige)

    def final_level(self, place: str, level: int) -> int:
        """What it would score."""
        turns = self.state.content.campaign.turns
        return min(level + turns // 2 - (self.state.turn - 1) // 2, self.state.content.scenario.places[place].level)

    def _holding(self, place: str, level: int) -> float:
        return self.final_level(place, level) + level * (self.left + 1) * self.denier / DENIER

    def _stake(self, place: str) -> float:
        return self.spite * (self.state.places[place].owner not in (NOBODY, self.seat))

    def place(self, place: str) -> float:
        """To take it."""
        return self._holding(place, self.state.places[place].level) * (1 + self._stake(place))

    def levels(self, place: str, lost: int) -> float:
        """What it costs the owner for a place to lose some."""
        level = self.state.places[place].level
        return self._holding(place, level) - self._holding(place, level - lost)

    def loot(self, place: str) -> float:
        taken = summons.loot(self.state, place)
        return taken * self.denier / DENIER - self.levels(place, places.levels_lost(self.state, place, taken))

    def hunger(self, group: Group) -> float:
        """What a turn of it costs."""
        return 0.12 * self.men(group.men[1:]) + 0.3 * bool(self.left)

    def tribute(self, group: Group, place: str, made: int) -> float:
        paid = summons.tribute(self.state, place, made)
        harm = self._stake(place) * self.levels(place, places.levels_lost(self.state, place, paid))
        food = self.hunger(group) * (len(group.men) >= supply.MEN_TO_A_LOAD and not group.loads)
        return paid * self.denier / DENIER + harm + food

    def assault(self, group: Group, place: str, works: int, bands: tuple[int, int]) -> float:
        state, about = self.state, self.state.content.scenario.places[place]
        attack, defence = (
            self.estimates.strength(men, about.walled) for men in (group.men, places.defenders(state, place))
        )
        winning = self.estimates.winning(attack, defence, Walls(about.kind, works) if about.walled else None, bands)
        garrison = self.spite * self.men(list(state.men_at(about.hex, state.places[place].owner)))
        gain = winning * (self.place(place) + max(self.loot(place), 0)) + garrison * share_lost(1 - winning)
        return gain - self.men(group.men) * share_lost(winning)

    def waiting(self, group: Group, place: str, works: int, waited: int = 0) -> float:
        """To summon it again next turn."""
        if waited >= min(self.left, _AHEAD) or not self.state.content.scenario.places[place].walled:
            return 0
        carried = sum(each.loads for each in self.state.groups_at(group.hex, self.seat))
        hungry = len(group.men) // supply.MEN_TO_A_LOAD * (waited + 1) > max(carried, group.loads)
        return LATER * self.summons(group, place, works + (not hungry), waited + 1) - self.hunger(group) * hungry

    def summons(self, group: Group, place: str, works: int, waited: int = 0) -> float:
        if (found := self._summonses.get(key := (group.number, len(group.men), place, works, waited))) is None:
            found = self._summonses[key] = self._summons(group, place, works, waited)
        return found

    def _summons(self, group: Group, place: str, works: int, waited: int) -> float:
        state, own, other = self.state, hostility.of_group(group), hostility.of_place(self.state, place)
        if 2 * own.men < other.men:
            return 0
        added = (total(hostility.modifiers(state, *pair)) for pair in ((own, other), (other, own)))
        mine, theirs = added
        rolls = summons.totals(state.content.charts.hostility, mine, theirs, summons.works_bonus(state, place, works))
        wait, whole = max(self.waiting(group, place, works, waited), 0), self.place(place)
        able = [band for band in range(len(BANDS)) if hostility.may_attack(band, own.men, other.men)]
        best = [
            max(self.assault(group, place, works, (band, MODERATE)), wait) if band in able else wait
            for band in range(len(BANDS))
        ]
        paid = [0, *(self.tribute(group, place, made) for made in range(1, summons.SUBMITS)), whole]
        return sum([chance * max(best[band], paid[made]) for (band, made), chance in rolls.items()])

    def terms(self, group: Group, place: str, option: str, made: int) -> float:
        works = self.state.places[place].works
        if option == summons.SUBMISSION:
            return self.place(place) + max(self.loot(place), 0) / 2
        if option == summons.TRIBUTE:
            return self.tribute(group, place, made) - _TRUCE * max(self.waiting(group, place, works), 0)
        if option == summons.ASSAULT:
            return self.assault(group, place, works, self.state.met.bands)
        return self.waiting(group, place, works)

    def fight(
        self, own: Sequence[Man], other: Sequence[Man], attacking: bool, bands: tuple[int, int] = (1, 1)
    ) -> float:
        """In the open. `bands` has one's own first."""
        strengths = self.estimates.strength(own), self.estimates.strength(other)
        winning = (
            self.estimates.winning(*strengths, None, bands)
            if attacking
            else 1 - self.estimates.winning(*strengths[::-1], None, bands[::-1])
        )
        return self.spite * self.men(other) * share_lost(1 - winning) - self.men(own) * share_lost(winning)

    def will_attack(self, own: Sequence[Man], other: Sequence[Man]) -> float:
        """The chance that a side's band lets it."""
        if not own[0].prestige or len(own) >= 2 * len(other):
            return bool(own[0].prestige)
        chart = self.state.content.charts.hostility
        return (
            1 - chart.chances(chart.prestige.at(own[0].prestige) + chart.numbers.at(len(own) - len(other)))[PRAGMATIC]
        )
