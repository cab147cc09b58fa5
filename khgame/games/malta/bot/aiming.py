"""What an attack in a storm is worth, for choosing targets."""

from khgame.engine.log import total
from khgame.games.malta.content.terms import CHRISTIAN, ENEMY
from khgame.games.malta.rules import combat, losses, shock
from khgame.games.malta.state import MaltaState
from khgame.hexes.grid import Hex

#: In steps.
_DISORDER, _RETREAT, _OBSTACLE, _DAMAGE = 0.5, 1.0, 0.7, 0.2


def worth(state: MaltaState, attack: combat.Attack) -> float:
    """The Christian cares most for those who are about to strike where he has no wall."""
    hex, chances, enemy = attack.hex, combat.chances(state, attack), ENEMY[attack.seat]
    stack = state.stacks(enemy).get(hex)
    if not stack:
        return _OBSTACLE * (chances.morale + chances.step + chances.eliminated)
    shaken = chances.morale * losses.failing(total(losses.morale_modifiers(state, enemy, hex)))
    gain = chances.step + chances.eliminated * state.steps(stack)
    gain += shaken * (_RETREAT if state.disordered.issuperset(stack) else _DISORDER)
    if attack.seat != CHRISTIAN:
        return gain * (1 if state.troops(stack) else 0.3) + _DAMAGE * (chances.damage + 2 * chances.breach)
    harbour, defences = state.content.harbour, state.defences
    pressing = hex in defences.christian or not harbour.zone[hex].isdisjoint(defences.christian - defences.whole)
    return gain * (2 if pressing else 1) * (1 + state.content.pieces[stack[0]].type.fire[0] / 50)


def declarations(state: MaltaState, seat: str) -> dict[str, Hex]:
    """All start on their best common target. Then each in turn goes where it adds most, so that attackers combine."""
    choices = {id: hexes for id, hexes in shock.targets(state, seat).items() if id not in state.declared}

    def gain(hex: Hex, ids: list[str]) -> float:
        return worth(state, shock.attack_on(state, seat, hex, *ids))

    hexes = sorted({hex for each in choices.values() for hex in each})
    most = {hex: gain(hex, [id for id in choices if hex in choices[id]]) for hex in hexes}
    found = {id: max(each, key=most.__getitem__) for id, each in choices.items()}
    for id, each in choices.items():
        others = {hex: [other for other in found if found[other] == hex and other != id] for hex in each}
        added = {hex: gain(hex, [id, *ids]) - gain(hex, ids) for hex, ids in others.items()}
        found[id] = max(each, key=lambda hex: added[hex] + 0.01 * (hex == found[id]))
    return found
