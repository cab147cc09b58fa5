"""What a marching force is told before it enters a space: all that public facts allow to happen there.

Each function takes a trial copy of the state in which the force has just entered, by the rules' own code.
"""

from khgame.engine.frozen import evolve
from khgame.engine.odds import Odds
from khgame.engine.steps import Ask
from khgame.engine.wording import listed
from khgame.games.kingdom import rolls
from khgame.games.kingdom.content.terms import ENEMY
from khgame.games.kingdom.pieces import Force
from khgame.games.kingdom.rules.avoiding import may_shadow, ways_to_avoid
from khgame.games.kingdom.rules.battle_preview import (
    MAY_ADD_A_CARD,
    PossibleBattle,
    after_march,
    battle_preview,
    summary,
    typed_odds,
)
from khgame.games.kingdom.rules.combat import battle_for, joined_by, may_call
from khgame.games.kingdom.rules.forage import crossing_preview, forage_preview
from khgame.games.kingdom.rules.interception import (
    intercepting_forces,
    interception_chance,
    interception_rolls,
    interceptors,
    usual_interceptors,
)
from khgame.games.kingdom.rules.losses import Attrition
from khgame.games.kingdom.rules.preview import DANGER, Preview, told
from khgame.games.kingdom.rules.resistance import resistance, surrender_odds
from khgame.games.kingdom.rules.retreat import may_shelter
from khgame.games.kingdom.rules.stacks import outside
from khgame.games.kingdom.state import KingdomState
from khgame.games.kingdom.words import force_text, percent

_STAGE = "march"
#: What comes between the step and the enemy's reaction. `_first_things` names them.
_FIRST = rolls.CROSSING, rolls.TAKING_SIDES


def arrival_preview(trial: KingdomState) -> Preview:
    """For a march that may end here."""
    march, delayed = trial.marching, trial.delayed
    defenders = outside(trial, ENEMY[march.side], march.space)
    if delayed is not None and delayed.space == march.space:
        joint = battle_preview(
            trial, march.side, after_march(trial, march, joined_by(delayed, march), defenders), _STAGE
        )
        return told(f"{DANGER}The two armies fight as one") + joint + forage_preview(trial, march, _STAGE)
    ways = ways_to_avoid(trial, march, defenders) if defenders and march.force.units else []
    shadows = [len(defenders.units)] if ways and may_shadow(trial, march, defenders) else []
    battles = _battles(trial, defenders, bool(ways), shadows)
    others = _walls(trial, defenders) + forage_preview(trial, march, _STAGE, shadows)
    # A short column must still show the walls and the foraging, so a battle's details come after them.
    cut = next((index + 1 for index, line in enumerate(battles.lines) if line.startswith(DANGER + "Battle")), None)
    return (
        _first_things(trial)
        + evolve(battles, lines=battles.lines[:cut])
        + others
        + told(*battles.lines[cut:] if cut else ())
    )


def passing_preview(trial: KingdomState) -> Preview:
    """For a space on the way, which has no enemy units."""
    march = trial.marching
    leaders = outside(trial, ENEMY[march.side], march.space)
    may_avoid = bool(leaders and march.force.units and ways_to_avoid(trial, march, leaders))
    return _first_things(trial) + _battles(trial, leaders, may_avoid, [])


def _first_things(trial: KingdomState) -> Preview:
    place = trial.content.place(trial.marching.space)
    questions = [step.prompt(trial) for step in trial.stack if isinstance(step, Ask)]
    asked = told(*(f"{DANGER}At {place}, a choice that may change these odds: {each}" for each in questions))
    return crossing_preview(trial, [step for step in trial.stack if isinstance(step, Attrition)]) + asked


def _battles(trial: KingdomState, defenders: Force, may_avoid: bool, shadows: list[int]) -> Preview:
    """Each interception, and every battle that could be fought in the space."""
    march = trial.marching
    side, battles, preview = march.side, list[PossibleBattle](), Preview()
    if defenders.units and march.force.units:
        battles.append(after_march(trial, march, battle_for(march), defenders))
        plain = battle_preview(trial, side, battles[0], _STAGE)
        defended = f"{DANGER}Defended by {force_text(trial.content, defenders)}"
        preview = Preview((DANGER + plain.lines[0], defended, *plain.lines[1:]), unsafe=plain.unsafe)
        choices = ["withdraw inside"] * may_shelter(trial, ENEMY[side], march.space) + ["avoid battle"] * may_avoid
        preview += told(f"He may {listed(choices, 'or')} instead" if choices else "")
        if may_avoid:
            battles.append(after_march(trial, march, battle_for(march, failed_avoid=True), defenders))
            preview += told(f"If he fails to avoid: {summary(trial, side, battles[-1])}")
    intercepting, intercepted = _interceptions(trial, defenders, may_avoid, shadows)
    if intercepted and not battles and trial.hands[ENEMY[side]]:
        intercepting += told(MAY_ADD_A_CARD)
    if battles := battles + intercepted:
        unless = *_FIRST, rolls.WITHDRAWAL, rolls.OTHER_INTERCEPTORS
        preview += Preview(odds=(typed_odds(trial, side, battles, _STAGE, unless),))
    return Preview(intercepting.lines + preview.lines, preview.odds + intercepting.odds, preview.unsafe)


def _interceptions(
    trial: KingdomState, defenders: Force, may_avoid: bool, shadows: list[int]
) -> tuple[Preview, list[PossibleBattle]]:
    march, content = trial.marching, trial.content
    lines, battles, foretold, missed = [], [], [], 1.0
    for origin, _, army in interceptors(trial, march):
        force = usual_interceptors(trial, march, origin, army)
        usual = interception_chance(trial, march, force)
        most = max(interception_chance(trial, march, each) for each in intercepting_forces(trial, march, origin, army))
        missed *= 1 - most
        foretold += interception_rolls(trial, march, army)
        odds = percent(usual) + f", or {percent(most)} with part of his army" * (most > usual)
        lines.append(
            f"{DANGER}{content.leaders[force.leaders[0]].name} can intercept at {content.place(march.space)}: {odds}"
        )
        both = after_march(trial, march, battle_for(march, intercepted=True), defenders.plus(force, content.rank))
        if not both.attackers.units:
            continue
        battles.append(both)
        lines.append(f"If he does, with all that he can: {summary(trial, march.side, both)}")
        if may_avoid:
            battles.append(evolve(both, battle=battle_for(march, intercepted=True, failed_avoid=True)))
            alone = [evolve(march, shadows=march.shadows + units) for units in (0, *shadows)]
            battles += [after_march(trial, each, both.battle, force) for each in alone]
    if not foretold:
        return Preview(), battles
    if may_avoid and battles:
        lines.append("Those already there may then still try to avoid")
    return Preview(tuple(lines), (Odds({"success": 1 - missed}, tuple(foretold), _FIRST, _STAGE),)), battles


def _walls(trial: KingdomState, defenders: Force) -> Preview:
    march = trial.marching
    space = march.space
    if not may_call(trial, march):
        return Preview()
    odds = surrender_odds(trial, march, _STAGE, (*_FIRST, rolls.AVOIDED, rolls.BATTLE, rolls.REGROUPING))
    opening = "If they go inside, resistance" if defenders else "Resistance"
    line = f"{opening} {resistance(trial, space)}: a call for surrender has {percent(odds.chances['success'])}"
    return Preview((line,), (odds,))
