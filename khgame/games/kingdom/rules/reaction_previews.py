"""What the side that reacts to a march is told of each answer: intercepting, standing, withdrawing and avoiding."""

from khgame.engine.frozen import evolve
from khgame.engine.log import Modifiers, itemise
from khgame.engine.odds import Odds
from khgame.engine.steps import Caption
from khgame.engine.wording import plural
from khgame.games.kingdom import rolls
from khgame.games.kingdom.content.terms import ENEMY
from khgame.games.kingdom.pieces import Force
from khgame.games.kingdom.rules.avoiding import avoid_modifiers
from khgame.games.kingdom.rules.battle_preview import (
    MAY_ADD_A_CARD,
    after_march,
    battle_preview,
    summary,
    typed_odds,
)
from khgame.games.kingdom.rules.chances import chance
from khgame.games.kingdom.rules.combat import battle_for, may_call
from khgame.games.kingdom.rules.gather import best
from khgame.games.kingdom.rules.interception import intercept_modifiers, interception_chance, interception_rolls
from khgame.games.kingdom.rules.preview import Preview, told, trial_copy
from khgame.games.kingdom.rules.resistance import resistance, surrender_odds
from khgame.games.kingdom.rules.stacks import battle_rating, outside, put, room_inside, take
from khgame.games.kingdom.state import KingdomState
from khgame.games.kingdom.words import percent

_STAGE = "defend"
#: A chance of surrender holds for a call that is made at once.
_AT_ONCE = rolls.MARCH, rolls.REGROUPING


def _needs(state: KingdomState, force: Force, modifiers: Modifiers) -> str:
    return f"Needs {battle_rating(state, force)} or less" + (f", at {itemise(modifiers)}" if modifiers else "")


def _second_army(state: KingdomState) -> Preview:
    return told("He may wait for a second army to join him" * state.marching.may_delay)


def interception_preview(
    state: KingdomState, force: Force, stage: str, army: Force | None = None
) -> tuple[str, Preview]:
    """The chance in words, and the rest. With `army`, another force may still be picked from it."""
    march = state.marching
    side, modifiers = ENEMY[march.side], intercept_modifiers(state, march, force)
    success = interception_chance(state, march, force)
    roll = rolls.die_roll("interception", side, march.space, battle_rating(state, force), modifiers)
    odds = Odds({"success": success}, tuple(interception_rolls(state, march, army)) if army else (roll,), stage=stage)
    preview = Preview((_needs(state, force, modifiers),), (odds,), unsafe=not success)
    defenders = outside(state, side, march.space).plus(force, state.content.rank)
    possible = after_march(state, march, battle_for(march, intercepted=True), defenders)
    if possible.attackers.units:
        unless = (
            rolls.FAILED_INTERCEPTION,
            rolls.AVOIDED,
            rolls.FAILED_AVOIDING,
            *[rolls.OTHER_INTERCEPTORS] * bool(army),
        )
        battle = battle_preview(state, side, possible, stage, unless) + _second_army(state)
        # The picker suggests going, so it is the choice of army that is marked for a hopeless battle.
        preview += battle if army else evolve(battle, unsafe=False)
    return percent(success), preview


def stand_caption(state: KingdomState, intercepted: bool) -> Caption:
    march = state.marching
    side = ENEMY[march.side]
    defenders = outside(state, side, march.space)
    if not defenders.units:
        return Caption("Stay, without units")
    possible = after_march(state, march, battle_for(march, intercepted), defenders)
    return (battle_preview(state, side, possible, _STAGE) + _second_army(state)).caption("Stand and fight")


def withdrawal_caption(state: KingdomState) -> Caption:
    march, after = state.marching, trial_copy(state)
    side, space = ENEMY[march.side], march.space
    force, room = outside(state, side, space), room_inside(state, space)
    going = Force(force.leaders, best(force.units, room))
    take(after, side, space, going)
    put(after, side, space, going, inside=True)
    preview = told(f"Room for only {plural(room, 'unit')}: the rest must stand or avoid" * (going != force))
    if may_call(after, after.marching):
        odds = surrender_odds(after, after.marching, _STAGE, (*_AT_ONCE, rolls.BATTLE, rolls.AVOIDED))
        yields = percent(odds.chances["success"])
        line = f"Resistance {resistance(after, space)}: {yields} that it surrenders to his call at once"
        preview += Preview((line,), (odds,))
    return preview.caption("Withdraw inside the walls", space)


def avoiding_caption(state: KingdomState, force: Force, to: str, shadowing: bool, intercepted: bool) -> Caption:
    march = state.marching
    side, modifiers = ENEMY[march.side], avoid_modifiers(state, march, force, shadowing)
    rating = battle_rating(state, force)
    success = chance(rating, modifiers)
    odds = Odds({"success": success}, (rolls.die_roll("avoiding", side, march.space, rating, modifiers),))
    emptied, warning = _emptied(state, force, to)
    preview = (
        Preview((), (odds,), not success) + emptied + _battles_after_avoiding(state, force, shadowing, intercepted)
    )
    preview += told(_needs(state, force, modifiers), f"Adds {len(force.units)} to his foraging" * shadowing)
    label = f"{'Shadow' if shadowing else 'Avoid'}, to {state.content.place(to)}: {percent(success)}"
    return preview.caption(label, to, warning)


def _emptied(state: KingdomState, force: Force, to: str) -> tuple[Preview, str | None]:
    """What follows if the force gets away and leaves a stronghold with no units; and a warning, if it could yield."""
    march, after = state.marching, trial_copy(state)
    side, space, content = ENEMY[march.side], march.space, state.content
    take(after, side, space, force)
    put(after, side, to, force)
    within = after.inside.get(space)
    if not may_call(after, after.marching) or outside(after, side, space).units or (within and within.units):
        return Preview(), None
    odds = surrender_odds(after, after.marching, _STAGE, (*_AT_ONCE, rolls.FAILED_AVOIDING))
    yields = odds.chances["success"]
    line = f"No unit stays in {content.place(space)}: {percent(yields)} that it surrenders to his call at once"
    prized = content.worth[space] > 0 and force.units
    return Preview((line,), (odds,), unsafe=bool(prized) and yields >= 0.5), f"{line}." if prized and yields else None


def _battles_after_avoiding(state: KingdomState, force: Force, shadowing: bool, intercepted: bool) -> Preview:
    march = state.marching
    side = ENEMY[march.side]
    defenders = outside(state, side, march.space)
    if not defenders.units:
        return Preview()
    caught = after_march(state, march, battle_for(march, intercepted, failed_avoid=True), defenders)
    cases = {"If you fail, battle": caught}
    if intercepted:
        shadowed = evolve(march, shadows=march.shadows + len(force.units) * shadowing)
        alone = after_march(state, shadowed, battle_for(march, intercepted), defenders.minus(force))
        cases["If they get away, the interceptors fight"] = alone
    lines = [f"{case} at {summary(state, side, each)}" for case, each in cases.items()]
    odds = typed_odds(state, side, cases.values(), _STAGE, (rolls.AVOIDED,) * (not intercepted))
    return Preview(tuple(lines), (odds,)) + told(MAY_ADD_A_CARD * bool(state.hands[march.side])) + _second_army(state)
