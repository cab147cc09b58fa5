"""The features of one side's position from which its coming VP are forecast."""

from khgame.games.kingdom.bot.position import Evaluation
from khgame.games.kingdom.pieces import tally
from khgame.games.kingdom.rules.stacks import stacks

FEATURES = (
    "best hope",
    "second hope",
    "other hopes",
    "sieges laid",
    "reliefs and battles in view",
    "strongest army",
    "strength under leaders",
    "strength that keeps the field",
    "strength without leaders",
    "strength, with the pools",
    "steps",
    "leaders",
    "danger",
    "strongholds threatened",
    "threats guarded against",
    "garrisons",
    "strongholds",
    "provinces",
    "cards",
    "advantage",
    "next to play",
    "victory points",
)


def features(evaluation: Evaluation) -> tuple[list[float], dict[str, float]]:
    """The side's figures, in the order of `FEATURES`; and what it hopes to gain at each enemy stronghold."""
    state, side, prize = evaluation.state, evaluation.side, evaluation.estimates.prize
    hopes: dict[str, float] = {}
    armies, held = [0], {}
    sieges: dict[str, float] = {}
    fights = staying = unled = steps = danger = 0.0
    for space, inside, force in stacks(state, side):
        whole = evaluation.army(space, force, inside)
        steps += whole.steps
        staying += whole.strength * whole.stays
        held[space] = whole
        if not (force.leaders and force.units) or (inside and space in state.sieges):
            unled += whole.strength
            continue
        army = evaluation.led(space, force)
        armies.append(army.strength)
        unled += whole.strength - army.strength
        danger += evaluation.danger(whole, space)
        for aim in evaluation.aims(army):
            value = evaluation.prospects(army, [aim], space)
            if aim.space not in evaluation.prizes:
                fights = max(fights, value)
            elif aim.space == space and space in state.sieges:
                sieges[space] = aim.worth(evaluation.in_all)
            elif value > hopes.get(aim.space, 0):
                hopes[aim.space] = value
    hopes = {space: value for space, value in hopes.items() if space not in sieges}
    ranked = [*sorted(hopes.values(), reverse=True), 0, 0]

    threatened = guarded = garrisons = strongholds = 0.0
    for space, worth in prize.items():
        if state.holder[space] == side:
            strongholds += 1
            if worth >= 1:
                threatened += evaluation.threat(space)
                if garrison := held.get(space):
                    guarded += evaluation.guard(space, garrison.force)
                    garrisons += worth * min(garrison.steps, 4) / 4
    own = {power for power, alignment in state.alignment.items() if alignment == side}
    lost = {*state.fallen, *state.prisoners, *state.offstage}
    leaders = [each for id, each in state.content.leaders.items() if id not in lost and each.power in own]
    return [
        ranked[0],
        ranked[1],
        sum(ranked[2:]),
        sum(sieges.values()),
        fights,
        max(armies),
        sum(armies),
        staying,
        unled,
        sum(armies) + unled + sum([tally(pool.units).strength for power, pool in state.pools.items() if power in own]),
        steps,
        sum([3 * leader.battle + leader.command for leader in leaders]) / 3,
        danger,
        threatened,
        guarded,
        garrisons,
        strongholds,
        sum([power in own for power in state.control.values()]),
        min(len(state.hands[side]), evaluation.this_year + 1),
        state.advantage == side,
        state.active == side,
        state.half_vp.get(side, 0) / 2 / evaluation.estimates.tracks,
    ], hopes | sieges
