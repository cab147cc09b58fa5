"""The captain's estimates of attacks and places, corrected by networks that `fit_norman_corrections.py` fits."""

from collections.abc import Iterator, Sequence
from functools import cache
from operator import mul
from typing import Any

from khgame.engine.files import DATA, read_toml
from khgame.games.norman.bot.attack_figures import AttackFigures
from khgame.games.norman.bot.describing import Figures
from khgame.games.norman.bot.fights import Blow
from khgame.games.norman.bot.place_figures import PlaceFigures
from khgame.games.norman.bot.placing import Place
from khgame.games.norman.bot.posts import Post
from khgame.games.norman.bot.scouting import Scout
from khgame.games.norman.bot.survey import Survey
from khgame.games.norman.bot.values import Known

FILE = DATA / "norman" / "corrections.toml"
#: In a position unlike those that they were fitted on, they could talk it out of a kill. One whose chance is over
#: `_LIKELY` keeps at least `_SURE` of its estimate, times that chance.
_SURE, _LIKELY = 0.6, 0.5


@cache
def networks() -> dict[str, Any]:
    return read_toml(FILE)


def _dot(one: Sequence[float], other: Sequence[float]) -> float:
    total: float = sum(map(mul, one, other))
    return total


def _worths(name: str, figures: Figures, setting: Figures) -> list[float]:
    """What each term adds, in flight points. The terms see the figures as well as the hidden layer."""
    network, inputs = networks()[name], [*map(float, figures.values()), *map(float, setting.values()), 1.0]
    inputs += [max(sum(map(mul, row, inputs)), 0.0) for row in network["hidden"]]
    return [sum(map(mul, row, inputs)) for row in network["terms"]]


def best_place(figures: PlaceFigures, id: str, places: Sequence[Place]) -> Place:
    setting = figures.setting()
    return max(places, key=lambda place: place.value + _worths("place", figures.of_place(id, place), setting)[0])


class CorrectedScout(Scout):
    def __init__(self, survey: Survey, battle: str, pressing: bool) -> None:
        super().__init__(survey, battle, pressing)
        self._figures = figures = AttackFigures(survey, battle, pressing)
        setting = figures.setting()
        self._enemy = cache(lambda id: _worths("enemy", figures.of_enemy(id), setting))
        self._hex = cache(lambda hex: _worths("hex", figures.of_hex(hex), setting))
        self._unit = cache(lambda id: _worths("unit", figures.of_unit(id), setting))
        self._attacks: Known = {}

    def of_attack(self, blows: Sequence[Blow], target: str) -> float:
        return self.survey.values.for_all_alike(self._of_attack, self._attacks, blows, target)

    def posts(self, id: str) -> Iterator[Post]:
        for post in super().posts(id):
            if post.target:
                of_hex, of_unit = self._figures.post_terms(post)
                more = _dot(of_hex, self._hex(post.blow.hex)) + _dot(of_unit, self._unit(id))
                post = post._replace(worth=post.worth + more)
            yield post

    def _of_attack(self, blows: Sequence[Blow], target: str) -> float:
        values, figures = self.survey.values, self._figures
        fight = values.fights.fight(blows, target)
        odds = figures.odds(fight, target)
        more = _dot(figures.fight_terms(blows, fight, odds), self._enemy(target))
        more += sum([figures.repulse_term(blow.unit, odds) * self._hex(blow.hex)[-1] for blow in blows])
        value = values.of_fight(blows, target, fight)
        return (
            max(value + more, _SURE * value * odds.eliminated)
            if value > 0 and odds.eliminated > _LIKELY
            else value + more
        )
