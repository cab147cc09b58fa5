"""Exact chances away from any game. The figures are put on a bare board, and the rules' own code reads them."""

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import Any

from attrs import asdict, evolve

from khgame.engine.errors import KhgameError
from khgame.engine.loading.names import Index
from khgame.engine.log import total
from khgame.games.kingdom.content.bundle import Content
from khgame.games.kingdom.content.terms import CHRISTIAN, MUSLIM
from khgame.games.kingdom.pieces import Force, make_unit
from khgame.games.kingdom.rules.assault import assault_odds, assault_stances
from khgame.games.kingdom.rules.combat import battle_odds, battle_stances
from khgame.games.kingdom.rules.forage import forage_parts
from khgame.games.kingdom.rules.losses import attrition_results
from khgame.games.kingdom.rules.movement import pay_for
from khgame.games.kingdom.rules.resistance import surrender_chance, surrender_modifiers
from khgame.games.kingdom.state import Battle, Bonus, KingdomState, March, Siege

#: More steps than any table takes away.
AMPLE = 100


def _bare(content: Content, kind: str = "", attacker: int = 0, defender: int = 0) -> tuple[KingdomState, str]:
    """An empty board, with a modifier for each side's roll, and a space on it."""
    state = KingdomState(key="")
    state.content = content
    given = ((CHRISTIAN, attacker), (MUSLIM, defender))
    state.bonuses = tuple(Bonus(side, kind, amount, "given", "action") for side, amount in given if amount)
    return state, next(iter(content.board.spaces))


def _force(strength: int, steps: int) -> Force:
    """Units of one step each, the first of which has all the strength."""
    return Force(units=tuple(make_unit("", f"0-4/{0 if index else strength}-4", True) for index in range(steps)))


def battle(content: Content, strengths: Sequence[int], drms: Sequence[int], steps: Sequence[int]) -> dict[str, Any]:
    state, space = _bare(content, "battle", *drms)
    attackers, defenders = map(_force, strengths, steps)
    fight = Battle(space, CHRISTIAN)
    attack, defence = (
        content.charts.combat.heading(s.column) for s in battle_stances(state, fight, attackers, defenders)
    )
    odds = asdict(battle_odds(state, fight, attackers, defenders))
    return {**odds, "defender_wins": 1 - odds["attacker_wins"], "attacker_column": attack, "defender_column": defence}


def assault(
    content: Content, strengths: Sequence[int], drms: Sequence[int], steps: Sequence[int], resistance: int, low: bool
) -> dict[str, Any]:
    """The defender's strength and steps are those of his units. The garrison is added to them."""
    state, space = _bare(content, "assault", *drms)
    state.low = frozenset([space] * low)
    besiegers, within = map(_force, strengths, steps)
    attack, defence = assault_stances(state, CHRISTIAN, space, besiegers, within, resistance)
    if attack.column < 0:
        raise KhgameError("No assault is allowed: the resistance shifts the besiegers off the Combat Table.")
    odds, table = assault_odds(state, CHRISTIAN, space, besiegers, within, resistance), content.charts.combat
    return {
        "success": odds.success,
        "attacker_inflicts": odds.inflicts,
        "defender_inflicts": odds.suffers,
        "attacker_column": table.heading(attack.column),
        "defender_column": table.heading(defence.column),
    }


def surrender(content: Content, resistance: int, drm: int, units: int | None, failed_calls: int) -> dict[str, Any]:
    state, space = _bare(content, "surrender", drm)
    army = _force(1, content.charts.surrender.small_army_under if units is None else units)
    call = March(CHRISTIAN, "", army, space, 0, failed_calls=failed_calls)
    chances = []
    # The march goes on only after a roll that would also have beaten one more point of resistance.
    for factor in (resistance, resistance + 1):
        state.sieges = {space: Siege(CHRISTIAN, factor)}
        chances.append(surrender_chance(state, call))
    return {
        "yields": chances[0],
        "yields_and_march_goes_on": chances[1],
        "modifiers": dict(surrender_modifiers(state, call)),
    }


def march(content: Content, units: int, passed: Mapping[str, int], route: Sequence[str], side: str) -> dict[str, Any]:
    """`passed` adds to the march's own counts. Along a `route`, strongholds are held as at the set-up."""
    state, space = _bare(content)
    state.holder = {space: content.powers[owner].alignment for space, owner in content.first_owner.items()}
    places = Index("space", {id: (each.name, *each.other_names) for id, each in content.board.spaces.items()})
    trip = evolve(March(side, "", _force(1, units), space, 0, most_units=units), **passed)  # type: ignore[arg-type]
    for number, name in enumerate(route):
        if (to := places.find(name)) is None:
            raise KhgameError(places.complaint(name))
        if not number:
            trip.space = to
        elif to in (roads := content.roads[side][trip.space]):
            pay_for(state, trip, to)
        else:
            onward = ", ".join(map(content.place, roads)) or "nowhere"
            raise KhgameError(f"{content.place(trip.space)} has no link to {content.place(to)}: it leads to {onward}")
    parts = forage_parts(state, trip)
    results = attrition_results(state, total(parts))
    return {
        **({"movement_points": trip.spent} if route else {}),
        "attrition_value": total(parts),
        "modifiers": dict(parts),
        "any_loss": sum(map(bool, results)) / 6,
        "mean_steps_lost": sum(results) / 6,
        "steps_lost": {str(steps): count / 6 for steps, count in sorted(Counter(results).items())},
    }
