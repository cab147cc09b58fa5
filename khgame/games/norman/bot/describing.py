"""Figures that describe a moment of an Activation, its units and its hexes, to the captain's networks.

Each is scaled to lie near 0 to 2. Counts and stakes are capped, since a large battle could take them far beyond.
"""

from collections import Counter
from functools import cached_property
from math import log

from khgame.games.norman.bot import values
from khgame.games.norman.bot.survey import Survey
from khgame.games.norman.content.areas import Area
from khgame.games.norman.rules import command, flight, leaders, melee
from khgame.hexes.grid import Hex

Figures = dict[str, float]


class Describer:
    def __init__(self, survey: Survey, battle: str, pressing: bool) -> None:
        self._survey, self._state, self._battle, self._pressing = survey, survey.state, battle, pressing
        self._leader = command.leader(survey.state, battle)
        self._led = survey.values.fights.led

    @cached_property
    def _shaken(self) -> Area:
        units = self._state.units
        return self._survey.areas.of([units[id].hex for id in self._state.with_status(self._survey.seat, "disordered")])

    @cached_property
    def _strikers(self) -> Counter[str]:
        """How many of each enemy Battle could strike at anything."""
        survey = self._survey
        return Counter([each.battle for each in survey.threats.strikers.values() if each.struck & survey.mobility.own])

    def setting(self) -> Figures:
        survey, state = self._survey, self._state
        own, other = (values.spare_points(state, seat) for seat in (survey.seat, survey.enemy))
        breaks, free = flight.break_chance(state, survey.seat), state.active.free
        return {
            "keeps the turn": survey.values.keeps_turn,
            "free": free,
            "room": min(log(max(own, 3) + max(other, 3)) - 3, 1.2),
            "lead": min(max(log(max(own, 3) / max(other, 3)), -2), 2),
            "checked": free * min(max(1 - other / 14, 0), 1),
            "enemy breaks": flight.break_chance(state, survey.enemy),
            "breaks": breaks,
            "breaks now": free * breaks,
            "pressing": self._pressing,
            "timed": survey.timed,
            "joined": survey.joined,
            "own shaken": min(self._shaken.bit_count(), 16) / 4,
            "enemies shaken": min(len(state.with_status(survey.enemy, "disordered")), 16) / 4,
            "strikers": min(max(self._strikers.values(), default=0), 12) / 6,
        }

    def _kind_and_order(self, id: str) -> Figures:
        state, kind = self._state, self._state.kind(id)
        led = self._led.get(state.units[id].hex)
        return {
            "shaken": state.shaken(id),
            "points": kind.points - 2,
            "mounted": kind.mounted,
            "daunts": kind.daunts,
            "defence": melee.defence(state, id) / 2,
            "led": leaders.points(state, led) / 4 if led else 0,
            "in shield wall": state.units[id].shield_wall,
        }

    def _astray(self, hex: Hex) -> float:
        return min(max(self._survey.from_centre(self._battle, hex) - self._leader.range, 0), 9) / 3

    def _neighbours(self, hex: Hex) -> Figures:
        survey = self._survey
        around, near, mobility = survey.areas.steps[hex], survey.areas.within[hex, 2], survey.mobility
        return {
            "ways out": (around & ~mobility.own & ~mobility.enemies).bit_count() / 2,
            "friends beside": (around & mobility.own).bit_count() / 2,
            "enemies beside": (around & mobility.enemies).bit_count() / 2,
            "shaken beside": (around & self._shaken).bit_count(),
            "friends near": (near & mobility.own).bit_count() / 4,
            "enemies near": (near & mobility.enemies).bit_count() / 4,
        }

    def _threatened(self, hex: Hex) -> Figures:
        bit, attackers, chargers, shooters = self._survey.areas.bit[hex], dict[str, int](), 0, 0
        for battle, struck, attacks, charging in self._survey.threats.strikers.values():
            if struck & bit:
                attackers[battle] = attackers.get(battle, 0) + attacks
                chargers, shooters = chargers + charging, shooters + (not attacks)
        most = max(attackers.values(), default=0)
        return {
            "attackers": min(most, 7) / 3,
            "several attackers": min(most, 2) / 2,
            "chargers": min(chargers, 3) / 2,
            "shooters": min(shooters, 4) / 2,
        }
