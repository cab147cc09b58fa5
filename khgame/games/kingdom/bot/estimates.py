"""Cached estimates of battles, sieges and travel that depend only on the content."""

from functools import lru_cache
from math import ceil

from khgame.games.kingdom.bot.sieges import MOST_RESISTANCE, SiegeOdds, fortunes, siege_odds
from khgame.games.kingdom.content.bundle import FAR, Content
from khgame.games.kingdom.content.terms import SIDES
from khgame.games.kingdom.entries import Stance
from khgame.games.kingdom.events.conditions import Captive, Dead, Holds, InPlay, Joined, Losses, Turn, Vp
from khgame.games.kingdom.rules.assault import carries
from khgame.games.kingdom.rules.combat import odds_of
from khgame.games.kingdom.rules.stacks import UNLIMITED
from khgame.games.kingdom.special.arrivals import Crusade
from khgame.games.kingdom.special.scoring import Allied, CastlePrizes

#: What a card spent on the road leaves of a thing's value.
TRAVEL_DISCOUNT = 0.75
#: The same in the figures that the forecast reads. To change it, fit the forecast again.
FORECAST_DISCOUNT = 0.78
#: The worth, in VP, of a stronghold that a victory condition names, and of one that is only a foothold.
NAMED = 3.0
FOOTHOLD = 0.25


class _TravelDiscounts(dict[int, list[float]]):
    """By pace and then by distance, what is left of a thing's value once the way there is allowed for."""

    def __init__(self, discount: float) -> None:
        self.discount = discount

    def __missing__(self, pace: int) -> list[float]:
        cards = (0.6 * ceil(away / pace) + 0.4 * away / pace + 0.2 * bool(away) for away in range(2 * FAR))
        self[pace] = [self.discount**each for each in cards]
        return self[pace]


class Estimates:
    def __init__(self, content: Content) -> None:
        self.content = content
        self.tracks = max(len(content.scenario.vp), 1)
        needs = content.victory_needs
        self.named = named = {space for need in needs if isinstance(need, Holds) for space in need.spaces}
        #: They ask only about VP, strongholds, alliances and the date.
        self.plain_victories = all(isinstance(need, Holds | Vp | Allied | Turn | Joined) for need in needs)
        #: The leaders whose fate, and the sides whose losses, a victory asks about.
        self.wanted = sorted({need.leader for need in needs if isinstance(need, Dead | Captive | InPlay)})
        self.counted = sorted({need.side for need in needs if isinstance(need, Losses)})
        self.dated = any(isinstance(need, Turn) for need in needs)
        #: What taking each stronghold from the other side is worth.
        self.prize = {space: worth + FOOTHOLD + NAMED * (space in named) for space, worth in content.worth.items()}
        #: The strongholds that bear on the result.
        self.scored = [space for space, worth in content.worth.items() if worth or space in named]
        self.rates = {power: float(rate) for power, rate in content.rates.items()}
        self.crusade = next((rule for rule in content.special if isinstance(rule, Crusade)), None)
        self.castle_prizes = [rule for rule in content.special if isinstance(rule, CastlePrizes)]
        self._fortunes = fortunes(content)
        self.delay = _TravelDiscounts(TRAVEL_DISCOUNT)
        self.forecast_delay = _TravelDiscounts(FORECAST_DISCOUNT)
        ports = {
            space: min(map(content.distance[space].__getitem__, content.board.ports), default=FAR)
            for space in self.scored
        }
        #: From 1 to 0, how near each of them is to a port.
        self.coast = {space: self.forecast_delay[4][away] ** 2 for space, away in ports.items()}
        attrition, pursuit = content.charts.attrition, content.charts.pursuit
        self.attrition = [sum(attrition.result(attrition.column(v), die) for die in range(1, 7)) / 6 for v in range(61)]
        self._pursuit = [sum(pursuit.result(pursuit.column(v), die) for die in range(1, 7)) / 6 for v in range(62)]
        links = content.board.neighbours
        self.roads = {
            side: {
                space: [(to, cost, links[space][to]) for to, cost in roads.items()]
                for space, roads in content.roads[side].items()
            }
            for side in SIDES
        }
        self.column = lru_cache(maxsize=256)(content.charts.combat.column)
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
        """The chance of an assault from a column, against another and so many steps."""
        if column < 0:
            return 0
        table, chart = self.content.charts.combat, self.content.charts.assault
        hits = [table.result(column, die + chart.better_leader * (edge > 0)) for die in range(1, 7)]
        plus = chart.besieged + chart.better_leader * (edge < 0)
        backs = [table.result(defence, die + plus) for die in range(1, 7)]
        return sum([carries(self.content, hit, back, UNLIMITED, steps) for hit in hits for back in backs]) / 36

    def _siege(self, column: int, defence: int, steps: int, edge: int) -> SiegeOdds:
        assaults = (self.assault(column - shift, defence, steps, edge) for shift in range(MOST_RESISTANCE + 1))
        return siege_odds(self._fortunes, tuple(assaults))


estimates_for = lru_cache(maxsize=12)(Estimates)
