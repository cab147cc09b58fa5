"""Cached estimates of battles, sieges and travel that depend only on the content."""

from functools import lru_cache
from math import ceil

from khgame.games.kingdom.content.bundle import FAR, Content
from khgame.games.kingdom.content.terms import SIDES
from khgame.games.kingdom.entries import Stance
from khgame.games.kingdom.events.conditions import Holds
from khgame.games.kingdom.rules.assault import carries
from khgame.games.kingdom.rules.combat import odds_of
from khgame.games.kingdom.rules.stacks import UNLIMITED
from khgame.games.kingdom.special.arrivals import Crusade
from khgame.games.kingdom.special.scoring import CastlePrizes

#: What putting something off for one card leaves of its value.
CARD_DISCOUNT: float = 0.86
#: The same for a card spent on the road.
TRAVEL_DISCOUNT = 0.78
#: How far a siege event and the Fortunes of War together lower resistance in a press.
WEAKENING = 1.1
#: The worth, in VP, of a stronghold that a victory condition names, and of one that is only a foothold.
NAMED = 3.0
FOOTHOLD = 0.25


class _TravelDiscounts(dict[int, list[float]]):
    """By pace and then by distance, what is left of a thing's value once the way there is allowed for."""

    def __missing__(self, pace: int) -> list[float]:
        cards = (0.6 * ceil(away / pace) + 0.4 * away / pace + 0.2 * bool(away) for away in range(2 * FAR))
        self[pace] = [TRAVEL_DISCOUNT**each for each in cards]
        return self[pace]


class Estimates:
    def __init__(self, content: Content) -> None:
        self.content = content
        self.tracks = max(len(content.scenario.vp), 1)
        needs = [(victory, need) for victory in content.scenario.victory for need in victory.needs]
        named = {space for victory, need in needs if isinstance(need, Holds) for space in need.spaces}
        #: What taking each stronghold from the other side is worth.
        self.prize = {space: worth + FOOTHOLD + NAMED * (space in named) for space, worth in content.worth.items()}
        self.crusade = next((rule for rule in content.special if isinstance(rule, Crusade)), None)
        self.castle_prizes = [rule for rule in content.special if isinstance(rule, CastlePrizes)]
        self.delay = _TravelDiscounts()
        attrition, pursuit = content.charts.attrition, content.charts.pursuit
        self.attrition = [sum(attrition.result(attrition.column(v), die) for die in range(1, 7)) / 6 for v in range(61)]
        self._pursuit = [sum(pursuit.result(pursuit.column(v), die) for die in range(1, 7)) / 6 for v in range(62)]
        self.stays = frozenset(id for id, power in content.powers.items() if not power.demobilizes)
        links = content.board.neighbours
        self.roads = {
            side: {
                space: [(to, cost, links[space][to]) for to, cost in roads.items()]
                for space, roads in content.roads[side].items()
            }
            for side in SIDES
        }
        self.battle = lru_cache(maxsize=8192)(self._battle)
        self.assault = lru_cache(maxsize=8192)(self._assault)
        self.siege = lru_cache(maxsize=8192)(self._siege)
        self._odds = lru_cache(maxsize=4096)(self._table_odds)

    def _table_odds(self, attack: int, defence: int, attack_plus: int, defence_plus: int) -> tuple[float, ...]:
        stances = Stance(0, attack, (("", attack_plus),)), Stance(0, defence, (("", defence_plus),))
        odds = odds_of(self.content.charts.combat, self.content.house, stances)
        return (
            odds.attacker_wins,
            odds.attacker_major,
            odds.defender_major,
            odds.attacker_inflicts,
            odds.defender_inflicts,
        )

    def _battle(self, attack: int, defence: int, attack_plus: int, defence_plus: int) -> tuple[float, float, float]:
        """For two strengths: the attacker's chance, and the steps that he and the defender can expect to lose."""
        column = self.content.charts.combat.column
        wins, major, rout, inflicts, suffers = self._odds(column(attack), column(defence), attack_plus, defence_plus)
        pursuit = self._pursuit
        return wins, suffers + rout * pursuit[min(defence, 61)], inflicts + major * pursuit[min(attack, 61)]

    def _assault(self, column: int, defence: int, steps: int, edge: int) -> float:
        """The chance of an assault from a column, against a strength and so many steps."""
        table, chart = self.content.charts.combat, self.content.charts.assault
        hits = [table.result(column, die + chart.better_leader * (edge > 0)) for die in range(1, 7)]
        plus = chart.besieged + chart.better_leader * (edge < 0)
        backs = [table.result(table.column(defence), die + plus) for die in range(1, 7)]
        return sum([carries(self.content, hit, back, UNLIMITED, steps) for hit in hits for back in backs]) / 36

    def _siege(self, column: int, defence: int, steps: int, edge: int, resistance: int) -> float:
        """The cards that a siege can be expected to take, assaulting at the best moment."""
        fewest = 30.0
        for lowered in range(resistance + 1):
            if chance := self.assault(column - resistance + lowered, defence, steps, edge):
                # Each failure puts back about a press's worth of resistance, but wears the defenders down.
                fewest = min(fewest, max(lowered / WEAKENING, 1) + (1 / (0.12 + 0.88 * chance) - 1))
        return min(fewest, resistance / WEAKENING + 10)


estimates_for = lru_cache(maxsize=12)(Estimates)
