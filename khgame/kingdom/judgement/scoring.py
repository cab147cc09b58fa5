"""How well a side stands, for a search to compare positions by."""

from math import exp, sqrt

from khgame.kingdom.content.cards import Condition
from khgame.kingdom.content.terms import CHRISTIAN, ENEMY, MUSLIM, SIDES
from khgame.kingdom.events.conditions import Holds, Vp
from khgame.kingdom.judgement.appraisal import Appraisal
from khgame.kingdom.judgement.cardplay import CARD
from khgame.kingdom.pieces import tally
from khgame.kingdom.rules.stacks import stacks
from khgame.kingdom.state import KingdomState

WIN = 10.0
#: How much of what an army could take is counted as taken.
LIKELY = 0.7


def _hopes(view: Appraisal) -> tuple[dict[str, float], float]:
    """What the side's armies are placed to take, by space, and what all its pieces are worth."""
    state, worth = view.state, 0.0
    hopes: dict[str, float] = {}
    for space, inside, force in stacks(state, view.side):
        army = view.army(space, force, inside)
        worth += army.steps * army.step_worth
        if force.leaders and force.units and not (inside and space in state.sieges):
            army = view.led(space, force)
            worth -= view.danger(army, space)
            value, aim = max(
                ((view.prospects(army, [aim], space) / view.drive, aim[0]) for aim in view.aims(army)), default=(0, "")
            )
            if value > hopes.get(aim, 0):
                hopes[aim] = value
    for power, pool in sorted(state.pools.items()):
        if state.alignment[power] == view.side and view.in_all > view.this_year:
            worth += 1.2 * view.point * tally(pool.units).strength
    lost = {*state.fallen, *state.prisoners, *state.offstage}
    for id, leader in state.content.leaders.items():
        if id not in lost and state.alignment[leader.power] == view.side:
            worth += view.point * (leader.battle + leader.command / 3)
    held = sum(
        [prize - state.content.worth[s] for s, prize in view.reckoning.prize.items() if state.holder[s] == view.side]
    )
    return hopes, worth + held / 2 + CARD * min(len(state.hands[view.side]), view.this_year + 1)


def _likelihood(margin: float, spread: float) -> float:
    return 1 / (1 + exp(min(max(-margin / spread, -30), 30)))


def score(state: KingdomState, side: str) -> float:
    if state.result is not None:
        lead = _lead(state, {each: halves / 2 for each, halves in state.half_vp.items()}, side)
        return 0.5 * lead + (0 if state.result.draw else WIN if side in state.result.winners else -WIN)
    views = {each: Appraisal(state, each) for each in SIDES}
    vp = {each: halves / 2 for each, halves in state.half_vp.items()}
    prize, worth = views[side].reckoning.prize, state.content.worth
    odds: dict[str, float] = {}
    means = 0.0
    for each, view in views.items():
        hopes, pieces = _hopes(view)
        ranked = sorted(hopes.items(), key=lambda hope: -hope[1])
        # A side has cards for only so many ventures.
        for (space, value), share in zip(ranked, (LIKELY, LIKELY / 2, LIKELY / 4), strict=False):
            if state.holder.get(space, each) == each:
                pieces += share * value
                continue
            odds[space] = taken = min(share * value / prize[space], 0.95)
            pieces += 0.3 * share * value
            if each in vp:
                vp[each] += taken * worth[space]
            if state.scorer.get(space) == ENEMY[each]:
                vp[ENEMY[each]] -= taken * worth[space]
        means += pieces if each == side else -pieces
    cards = views[CHRISTIAN].in_all
    edge = means if side == CHRISTIAN else -means
    wins = {each: _chance_of_winning(state, each, vp, odds, cards) for each in SIDES}
    if (crusade := views[side].reckoning.crusade) and state.turn < crusade.turn:
        spread = 0.3 + 0.3 * sqrt(views[MUSLIM].this_year + 7 * (crusade.turn - 1 - state.turn))
        arrives = _likelihood(vp[MUSLIM] + 0.5 - crusade.muslim_vp - 0.02 * edge, spread)
        wins = {CHRISTIAN: 1 - arrives + arrives * wins[CHRISTIAN] / 2, MUSLIM: arrives * wins[MUSLIM]}
    return WIN * (wins[side] - wins[ENEMY[side]]) + 0.5 * _lead(state, vp, side) + means


def _lead(state: KingdomState, vp: dict[str, float], side: str) -> float:
    return (vp.get(side, 0) - vp.get(ENEMY[side], 0)) * 2 / max(len(vp), 1)


def _chance_of_winning(
    state: KingdomState, side: str, vp: dict[str, float], odds: dict[str, float], cards: int
) -> float:
    spread = 0.3 + 0.55 * sqrt(cards)

    def chance(need: Condition) -> float:
        if isinstance(need, Vp):
            have = vp.get(need.side, 0)
            # Of a band, only the edge toward the other side's bands matters.
            if need.at_least is not None and (need.side == side or need.at_most is None):
                return _likelihood(have + 0.5 - need.at_least, spread)
            return _likelihood((need.at_most or 0) + 0.5 - have, spread)
        if isinstance(need, Holds):
            found, drift = 1.0, min(cards / 60, 0.35)
            for space in need.spaces:
                changes = drift + (1 - drift) * odds.get(space, 0)
                found *= 1 - changes if state.holder.get(space) == need.side else changes
            return found
        return need.holds(state, side)

    best_chance = 0.0
    for victory in state.content.scenario.victory:
        if victory.winner == side:
            found = 1.0
            for need in victory.needs:
                found *= chance(need)
            best_chance = max(best_chance, found)
    return best_chance
