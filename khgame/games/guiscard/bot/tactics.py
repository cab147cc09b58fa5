"""Fighting by hand, better than the drill: men gather on those whom they can kill, and keep out of reach until then."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from khgame.games.guiscard.bot.estimates import estimates
from khgame.games.guiscard.content.charts import BLOWS, D10, Melee
from khgame.games.guiscard.content.terms import ATTACKER
from khgame.games.guiscard.rules.fight import drill, melee, moving, shooting
from khgame.games.guiscard.state import NONE, GuiscardState
from khgame.hexes.grid import Hex

#: What a man's strength adds to the worth of his death; a stun, as a share of that worth; and a recoil.
STRENGTH, STUN, _RECOIL = 0.45, 0.55, 0.04
#: An attacker loses his caution over the rounds from this one.
_HURRIES = 4


class Tactics(NamedTuple):
    #: How much the enemy's next blows count, and each step that is still to go.
    caution: float = 0.45
    haste: float = 0.02
    #: What the first man at a target counts on others adding, as a share of his own attack.
    hope: float = 0.5


class _Blow(NamedTuple):
    """What the strikers of one target add up to."""

    attack: float = 0
    men: int = 0
    charge: bool = False
    footing: int = 9
    #: What a wound would cost the lead man.
    risk: float = 0


@lru_cache(maxsize=128)
def _chances(chart: Melee, modifier: int) -> list[float]:
    results = [chart.result(die + modifier) for die in D10]
    return [results.count(each) / len(D10) for each in BLOWS]


def harms(state: GuiscardState, index: int) -> tuple[float, float, float, float]:
    """What it is worth that a man recoils, is stunned, is wounded and is killed."""
    each = state.fighting.fighters[index]
    strength = STRENGTH * estimates(state.content).strength([each.man], state.ground.walled or not each.mounted)
    skirmish = state.content.scenario.skirmish
    leader = bool(each.man.prestige) * (5 if skirmish and skirmish.duel else 1)
    if each.wounded or each.rises:
        death = 1 + leader - (each.wounded > each.man.wounded) / 2 + strength * (0.4 if each.wounded else 1)
        return death if each.rises else _RECOIL, death, death, death
    death = 1 + leader + strength
    return _RECOIL, STUN * death, 0.5 + leader / 3 + 0.6 * strength, death


class _Turn:
    def __init__(self, state: GuiscardState, side: int, tactics: Tactics) -> None:
        self.state, self.fight, self.field, self.side, self.tactics = state, state.fighting, state.ground, side, tactics
        living = [index for index, each in enumerate(self.fight.fighters) if each.hex]
        self.harms = {index: harms(state, index) for index in living}
        self.blows: dict[int, _Blow] = {}
        foes = [self.fight.fighters[each] for each in living if self.fight.side_of(each) != side]
        self._foes = sorted(
            ((state.values(each), each.hex, each.mounted) for each in foes if not each.rises > self.fight.turn + 1),
            reverse=True,
        )
        self._coming: dict[Hex, list[tuple[int, bool]]] = {}
        hurry = max(self.fight.round - _HURRIES, 0) / 4 if side == ATTACKER else 0
        self.caution = tactics.caution * max(1 - hurry, 0.2) * (0.3 if self.field.walled and side == ATTACKER else 1)

    def _worth(self, blow: _Blow, target: int, hex: Hex) -> float:
        if not blow.men:
            return 0
        victim, charts = self.fight.fighters[target], self.state.content.charts
        modifier = melee.odds(int(blow.attack), self.state.values(victim)[1]) + (blow.men > 1) + blow.charge
        modifier += blow.footing - self.field.footing[hex] - charts.troops[victim.man.troop].armoured
        hurt, _, _, *chances = _chances(charts.melee, modifier)
        return sum([chance * harm for chance, harm in zip(chances, self.harms[target], strict=True)]) - hurt * blow.risk

    def joined(self, index: int, hex: Hex, target: int) -> _Blow:
        each, before = self.fight.fighters[index], self.blows.get(target) or _Blow()
        charge = each.mounted and self.field.grid.distance(each.began or each.hex, hex) >= melee.CHARGE
        footing = min(before.footing, self.field.footing[hex])
        return _Blow(
            before.attack + self.state.values(each)[0],
            before.men + 1,
            before.charge or charge,
            footing,
            before.risk or self.harms[index][2],
        )

    def best_blow(self, index: int, hex: Hex, hope: float) -> tuple[float, int]:
        """What he would add by striking from a hex, and whom."""
        best, fight = (0.0, NONE), self.fight
        for there in self.field.beside[hex]:
            if (target := fight.at.get(there, NONE)) != NONE and fight.side_of(target) != self.side:
                blow = self.joined(index, hex, target)
                gain = self._worth(blow, target, there) - self._worth(self.blows.get(target) or _Blow(), target, there)
                if hope and blow.men == 1:
                    gain = max(
                        gain,
                        self._worth(blow._replace(attack=blow.attack * (1 + hope), men=2), target, there) / (1 + hope),
                    )
                best = max(best, (gain, target))
        return best

    def risk(self, index: int, hex: Hex) -> float:
        """What the two strongest enemies in reach could do to him there."""
        if (coming := self._coming.get(hex)) is None:
            distance = self.field.grid.distance
            near = [
                (attack, mounted)
                for (attack, _, move), there, mounted in self._foes
                if distance(hex, there) <= move + 1
            ]
            coming = self._coming[hex] = near[:2]
        if not coming:
            return 0
        at, side_of = self.fight.at, self.fight.side_of
        open = sum(
            [
                there not in at or at[there] == index or side_of(at[there]) != self.side
                for there in self.field.links[hex]
            ]
        )
        some = coming[:open]
        blow = _Blow(sum([attack for attack, _ in some]), len(some), any(mounted for _, mounted in some), 0)
        return max(self._worth(blow, index, hex), 0) * (0.4 + 0.15 * open)


def moves(state: GuiscardState, side: int, tactics: Tactics) -> dict[int, Hex]:
    """Each in turn, from the strongest, goes where he adds most."""
    state = state.clone()
    turn, mover, found = _Turn(state, side, tactics), moving.Mover(state, side), {}
    fight, field = turn.fight, turn.field
    away = drill.steps_to(field, frozenset(mover.enemies))
    holding = field.walled and side != ATTACKER
    haste = tactics.haste * (fight.round if side == ATTACKER else 1) * (4 if field.walled else 1)
    for index in sorted(moving.movers(state, side), key=lambda each: -state.values(fight.fighters[each])[0]):
        each, best = fight.fighters[index], (-99.0, "", NONE)
        above = mover.climbs(index)
        for hex in (*mover.reach(index), *above):
            gain, target = (
                (0, NONE)
                if each.shot
                else turn.best_blow(index, hex, tactics.hope)
                if away.get(hex) == 1
                else (0, NONE)
            )
            worth = gain - turn.caution * turn.risk(index, hex) - haste * away.get(hex, 30) + 0.001 * (hex == each.hex)
            worth += 0.02 * field.footing[hex] + 0.4 * (hex in above) - 0.5 * (holding and hex in field.outside)
            best = max(best, (worth, hex, target))
        _, found[index], target = best
        if target != NONE:
            turn.blows[target] = turn.joined(index, found[index], target)
        moving.move(state, index, found[index])
    return {index: hex for index, hex in found.items() if hex != fight.fighters[index].began}


def blows(state: GuiscardState, side: int, tactics: Tactics) -> dict[int, int]:
    """Each in turn takes the target to which he adds most. Then each thinks again, knowing the others' choices."""
    turn, fighters, found = _Turn(state, side, tactics), state.fighting.fighters, dict[int, int]()
    men = sorted(melee.choices(state, side), key=lambda each: -state.values(fighters[each])[0])
    for hope in (tactics.hope, 0):
        for index in men:
            found.pop(index, None)
            turn.blows = {}
            for other, target in sorted(found.items()):
                turn.blows[target] = turn.joined(other, fighters[other].hex, target)
            if (target := turn.best_blow(index, fighters[index].hex, hope)[1]) != NONE:
                found[index] = target
    return found


def shot(state: GuiscardState, options: Sequence[str]) -> str | None:
    """The best of them."""

    def worth(option: str) -> float:
        index, target = map(int, option.split(":")[1:])
        chances, (recoil, stun, wound, death) = shooting.chances(state, index, target), harms(state, target)
        return (
            chances["killed"] * death
            + chances["wounded"] * wound
            + chances["unhorsed"] * stun
            + chances["recoils"] * recoil
        )

    shots = [each for each in options if each.startswith("shoot:")]
    first = shots[0].rpartition(":")[0] + ":" if shots else ""
    for some in ([each for each in shots if each.startswith(first)], shots):
        worths = {each: worth(each) for each in some}
        if worths and worths[best := max(worths, key=worths.__getitem__)] > 0:
            return best
    return None
