"""The captain's judgement on the great questions: what to storm and for how long, and what to hold with how many."""

from khgame.games.malta.bot import approaches, garrisoning
from khgame.games.malta.bot.intent import NO_STORM, Intent, Stance
from khgame.games.malta.content.terms import CHRISTIAN
from khgame.games.malta.rules import sequence, storm, walls
from khgame.games.malta.rules.garrisons import coming, landing_place
from khgame.games.malta.state import MaltaState
from khgame.games.malta.words import DAWN

#: In movement points: as far as troops can come and still have most of a storm's free hours to fight in.
REACH = 14
#: A garrison of so few can be stormed over its walls.
WEAK = 2
#: The most steps of a garrison that are worth storming, for each breach: in the first objective, and in any other.
TO_A_BREACH, ASIDE = 30, 10
#: The units that a quiet strongpoint keeps, that a ruin does, and that are saved for a moated fort.
HOME_GUARD, REARGUARD, SAVED = 3, 1, 12
#: In weeks.
SOON = 2
#: The units that one under attack wants, for each hex and at most.
PER_HEX, FULL = 3, 16
#: An hour is worth its price while the garrison's steps are no more than this, and the price no more than that.
LAST_STEPS, DEAREST = 8, 3


def is_open(state: MaltaState, strongpoint: str) -> bool:
    return not walls.breaches_wanted(state, strongpoint)


def ripe(state: MaltaState) -> list[str]:
    """The objectives that are worth storming now. In the last week that is all of them."""

    order = [id for id in approaches.objectives(state) if is_open(state, id)]
    hurried = sequence.weeks_left(state) <= len(order)

    def is_ripe(id: str) -> bool:
        if not sequence.weeks_left(state) or storm.stormers(state, id):
            return True
        garrison, ways = storm.garrison(state, id), len(approaches.ways_in(state, id, REACH))
        if ways:
            return hurried or state.steps(garrison) <= (TO_A_BREACH if id == order[0] else ASIDE) * ways
        return len(garrison) <= WEAK and approaches.ranked_walls(state, id)[0][0] <= REACH

    return list(filter(is_ripe, order))


def targets(state: MaltaState, intent: Intent) -> list[str]:
    chosen = [id for id in intent.targets if id in state.defences.held]
    return chosen or ripe(state) or approaches.objectives(state)[:1]


def guns_against(state: MaltaState, intent: Intent) -> str:
    return intent.guns if intent.guns in state.defences.held else approaches.objectives(state)[0]


def start(state: MaltaState, intent: Intent) -> int:
    """The hour at which to storm."""
    return intent.start if intent.start is not None else DAWN if ripe(state) else NO_STORM


def goes_on(state: MaltaState, intent: Intent) -> bool:
    """An hour with a price is bought only to finish a garrison, or when there will be no other chance."""
    if not sequence.weeks_left(state):
        return True
    aimed = [id for id in intent.targets if id in state.defences.held] or ripe(state)
    aimed = aimed or targets(state, intent) * (intent.hours is not None)
    if not aimed or not (storm.spare(state) or state.troops(id for (id,) in state.muslims.values())):
        return False
    if intent.hours is not None and state.stormed <= intent.hours:
        return state.stormed < intent.hours
    nearly = [id for id in aimed if state.steps(storm.garrison(state, id)) <= LAST_STEPS]
    return not storm.price(state) or (bool(nearly) and storm.price(state) <= DEAREST)


def front(state: MaltaState) -> list[str]:
    """The strongpoints that the Christian must expect to be stormed this week."""
    exposed, harbour = garrisoning.exposure(state), state.content.harbour

    def in_danger(id: str) -> bool:
        near = [wall for wall in harbour.hexes[id] & harbour.walls if approaches.march_to(state, wall) <= REACH]
        guns = max([exposed[wall] for wall in harbour.hexes[id]])
        if guns < 2 * walls.breaches_wanted(state, id):
            return False
        return any(wall in state.breaches or exposed[wall] > 1 for wall in near) or not sequence.weeks_left(state)

    return [id for id in approaches.objectives(state) if in_danger(id)]


def garrisons(state: MaltaState, intent: Intent) -> dict[str, int]:
    """For each strongpoint but the last refuge, which takes the rest. The front has all that can be spared."""
    *others, refuge = approaches.objectives(state)
    attacked, troops = front(state), len(state.troops(state.units(CHRISTIAN)))
    counts = {id: HOME_GUARD * is_open(state, id) for id in others if id not in attacked}
    moated = state.content.scenario.strongpoints[refuge].breaches_needed
    saved = SAVED if moated else troops // (len(attacked) + 1) if refuge not in attacked else troops // len(attacked)
    # The relief will take the place of those who are spent in holding its landing.
    soon = (state.content.pieces[id] for id in coming(state) if landing_place(state) in attacked)
    relief = sum(each.seat == CHRISTIAN and (each.week or 0) <= state.week + SOON for each in soon)
    spare = troops + relief * bool(moated) - saved - sum(counts.values())
    for id in reversed(others):
        if id in attacked:
            full = min(FULL, PER_HEX * len(state.content.harbour.hexes[id]))
            counts[id] = min(spare, full) if spare > HOME_GUARD else REARGUARD
            spare -= counts[id]
    counts |= {id: count for id, count in intent.garrisons.items() if id in state.defences.held}
    if refuge not in counts:
        counts[refuge] = troops - sum(counts.values()) if refuge in attacked else HOME_GUARD * is_open(state, refuge)
    return dict(
        sorted(counts.items(), key=lambda pair: (pair[0] not in intent.garrisons, pair[0] not in attacked, -pair[1]))
    )


def stance(state: MaltaState, intent: Intent) -> Stance:
    return intent.stance or "hold"
