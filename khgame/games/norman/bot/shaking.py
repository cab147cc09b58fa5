"""Weights other than the captain's own, for a search to try and for tuning to compare."""

from collections.abc import Mapping
from random import Random

from attrs import asdict, fields_dict

from khgame.engine.frozen import evolve
from khgame.games.norman.bot.weights import Weights, fitted

#: The factor by which a weight is raised and lowered. Those that others are measured against move less.
_STEP = 1.5
_STEPS = dict.fromkeys(["retired", "eliminated", "horse", "missile", "march", "standard_distance"], 1.2)
_STEPS |= dict.fromkeys(["own_loss", "disordered", "repulse_an_enemy", "economy", "rest", "haste"], 1.25)
_STEPS |= dict.fromkeys(["cry", "unsteady", "prize", "crowding", "second_enemy"], 1.25)
#: What is added to those that could be of either sign.
_SHIFTS = {"checked": 0.2, "hunting": 0.3, "keeping_turn": 0.6, "line": 0.025, "height": 0.03}
CHOOSING = ["approach", "rescue", "rally", "resting", "shooting", "arrival", "victory", "at_once"]
CHOOSING += ["follow_up", "tempo", "seizure", "initiative", "check_put_off"]
#: These tell only over many Activations, and are set by whole games.
_FAR_SIGHTED = ["support", "haste", "march", "standard_distance", "clock"]
#: The rest tell within one Activation.
TACTICAL = [name for name in fields_dict(Weights) if name not in CHOOSING + _FAR_SIGHTED]
#: About how many steps from the captain's a search takes a weight, and the most: beyond that some lose their meaning.
_SHAKE, _FURTHEST = 1.5, 3


def moved(weights: Mapping[str, float], steps: Mapping[str, float]) -> dict[str, float]:
    found = dict(weights)
    for name, step in steps.items():
        if name in _SHIFTS:
            found[name] += _SHIFTS[name] * step
        else:
            found[name] *= _STEPS.get(name, _STEP) ** step
    return found


def shaken(weights: Weights, random: Random, share: float) -> Weights:
    """A share of them is drawn afresh around the captain's, so that no run of shakes takes any far."""
    steps = {name: _steps(random) for name in TACTICAL if random.random() < share}
    drawn = moved(asdict(fitted()), steps)
    return evolve(weights, **{name: drawn[name] for name in steps})


def _steps(random: Random) -> float:
    return min(max(random.gauss(0, _SHAKE), -_FURTHEST), _FURTHEST)
