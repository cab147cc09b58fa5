"""The figures from which the captain learns how far its estimate of a place, or of a shot from one, is out."""

from collections.abc import Sequence

from khgame.games.norman.bot.describing import Describer, Figures
from khgame.games.norman.bot.placing import Place
from khgame.games.norman.bot.posts import Post
from khgame.games.norman.bot.survey import Survey
from khgame.games.norman.content.areas import FAR

#: An enemy who is further off than this makes no more difference.
_FURTHEST = 12


class PlaceFigures(Describer):
    def __init__(self, survey: Survey, battle: str, pressing: bool, posts: Sequence[Post]) -> None:
        super().__init__(survey, battle, pressing)
        state, areas = survey.state, survey.areas
        self._posted = areas.of([post.blow.hex for post in posts])
        self._attacked = areas.of(filter(None, [state.units[id].hex for post in posts for id in post.targets]))
        self._prey = areas.of([state.units[id].hex for id in state.with_status(survey.enemy, "disordered")])
        self._fellows = areas.of([state.units[id].hex for id in state.fighting(battle)])

    def of_place(self, id: str, place: Place) -> Figures:
        survey, state, hex = self._survey, self._state, place.hex
        areas, mobility, unit, kind = survey.areas, survey.mobility, state.units[id], state.kind(id)
        around, left = areas.steps[hex], areas.bit[unit.hex]
        gap, stays, fresh = min(survey.gaps.get(hex, FAR), _FURTHEST), hex == unit.hex, unit.status == "normal"
        own, strikes = mobility.own & ~left, areas.within[hex, kind.move + 1]
        posts = around & survey.threats.posts & ~own
        front = areas.of(survey.field.fronts[hex][place.facings[0]])
        threat = self._threatened(hex)
        found = {
            **self._kind_and_order(id),
            **threat,
            "missile": bool(kind.fire),
            "stake": min(survey.values.stake(id).eliminated, 12) / 4,
            "danger": min(place.danger, 2) * 2,
            "in reach": bool(threat["attackers"]),
            "shaken in reach": (not fresh) * threat["several attackers"],
            "pressure": survey.values.pressure[hex] / 3,
            "open fronts": (posts & front).bit_count() / 2,
            "open sides": (posts & ~front).bit_count() / 2,
            "ways out": (around & ~own & ~mobility.enemies).bit_count() / 2,
            "friends beside": (around & own).bit_count() / 2,
            "fellows beside": bool(around & self._fellows & ~left),
            "shaken beside": (around & self._shaken & ~left).bit_count(),
            "attackers beside": (around & self._posted).bit_count(),
            "attacked beside": (around & self._attacked).bit_count(),
            "prey beside": (around & self._prey).bit_count(),
            "pins": (front & mobility.enemies & ~self._prey).bit_count(),
            "friends near": (areas.within[hex, 2] & own).bit_count() / 4,
            "in a front": bool(areas.bit[hex] & mobility.fronts),
            "screens": bool(areas.bit[hex] & survey.screens),
            "blocks": bool(areas.bit[hex] & survey.threats.posts),
            "in contact": gap == 1,
            "near": max(4 - gap, 0) / 2,
            "gap": gap / 4,
            "moves off": gap / kind.move,
            "at hand": fresh and gap <= kind.move + 1,
            "enemies in reach": fresh * min((strikes & mobility.enemies).bit_count(), 8) / 4,
            "prey in reach": fresh * min((strikes & (self._prey | self._attacked)).bit_count(), 4) / 2,
            "astray": self._astray(hex),
            "climbs": survey.field.height[hex] - survey.field.height[unit.hex],
            "stays": stays,
            "rests": stays and not fresh and gap > 1 and not place.target,
            "walled": place.walled,
            "shoots": bool(place.target),
        }
        return found | self._of_shot(id, place)

    def _of_shot(self, id: str, place: Place) -> Figures:
        survey, state, target = self._survey, self._state, place.target
        if not target:
            return dict.fromkeys(_SHOT, 0)
        at, striker = state.units[target].hex, survey.threats.strikers.get(target)
        value = min(survey.values.of_clear_shot(id, target, place.hex), 4)
        figures = (
            1,
            state.shaken(target),
            state.kind(target).mounted,
            bool(state.kind(target).fire),
            at in self._led,
            bool(survey.areas.bit[at] & survey.striking),
            bool(survey.areas.bit[at] & survey.striking) and not state.shaken(target),
            bool(striker and striker.struck & survey.mobility.own),
            min(self._strikers[state.content.pieces[target].battle], 12) / 6,
            survey.values.followed_up(at),
            (survey.areas.steps[at] & ~survey.mobility.enemies).bit_count() / 4,
            survey.field.grid.distance(at, place.hex) - 1,
        )
        return {name: value * each for name, each in zip(_SHOT, figures, strict=True)}


_SHOT = (
    "shot",
    "at the shaken",
    "at horse",
    "at missiles",
    "at a leader",
    "within reach",
    "softens",
    "at a striker",
    "at a Battle",
    "followed up",
    "exposed",
    "range",
)
