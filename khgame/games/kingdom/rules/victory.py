"""Victory points, and how a game ends."""

from khgame.games.kingdom.content.scenario import Victory
from khgame.games.kingdom.content.terms import CHRISTIAN
from khgame.games.kingdom.entries import Scored
from khgame.games.kingdom.rules.stacks import replaced
from khgame.games.kingdom.state import KingdomState
from khgame.games.kingdom.words import points


def due_to(state: KingdomState, space: str) -> str | None:
    """The side that should be scoring this stronghold."""
    owner = state.owner.get(space)
    if owner is None or space in state.unscored or space in state.shared or owner in state.unscored_powers:
        return None
    side = state.alignment[owner]
    return side if side in state.half_vp else None


def map_vp(state: KingdomState, side: str) -> int:
    return sum(worth for space, worth in state.content.worth.items() if worth and due_to(state, space) == side)


def open_tracks(state: KingdomState) -> None:
    """Start each track at its printed figure, whatever the map comes to."""
    state.half_vp = {side: 2 * start for side, start in state.content.scenario.vp.items()}
    worth, base = state.content.worth, {**state.half_vp}
    state.scorer = {space: side for space in worth if worth[space] and (side := due_to(state, space))}
    for space, side in state.scorer.items():
        base[side] -= 2 * worth[space]
    state.vp_base = base


def rescore(state: KingdomState, *spaces: str) -> None:
    """Move the VP of these strongholds, or of all, to whoever is due them now."""
    worth = state.content.worth
    for space in spaces or worth:
        if worth[space] and (was := state.scorer.get(space)) != (now := due_to(state, space)):
            state.scorer = replaced(state.scorer, space, now)
            for side, halves in ((was, -2 * worth[space]), (now, 2 * worth[space])):
                if side is not None:
                    _move_track(state, side, halves, space=space)
    check_sudden_victory(state)


def award(state: KingdomState, side: str, halves: int, name: str) -> None:
    """Give VP that do not come from the map. A side that keeps no track gets none."""
    if side in state.half_vp:
        won = state.awards.get(side, {})
        state.awards = replaced(state.awards, side, replaced(won, name, won.get(name, 0) + halves))
        _move_track(state, side, halves, name=name)
        check_sudden_victory(state)


def _move_track(state: KingdomState, side: str, halves: int, space: str | None = None, name: str | None = None) -> None:
    now = state.half_vp[side] + halves
    state.half_vp = {**state.half_vp, side: now}
    state.record(Scored(side, halves, now, space, name))


def is_met(state: KingdomState, victory: Victory) -> bool:
    for need in victory.needs:  # noqa: SIM110 - it is asked after every action
        if not need.holds(state, victory.winner or CHRISTIAN):
            return False
    return True


def check_sudden_victory(state: KingdomState) -> None:
    for victory in state.content.sudden_victories:
        if is_met(state, victory):
            state.finish((victory.winner,) if victory.winner else (), f"{victory.name}. {standing(state)}")


def outlook(state: KingdomState) -> tuple[str | None, str]:
    """The winner, if the game ended now, and the name of that outcome.

    A side wins only if it alone meets one of its conditions.
    """
    met = [victory for victory in state.content.scenario.victory if is_met(state, victory)]
    wins = [victory for victory in met if victory.winner]
    if len({victory.winner for victory in wins}) == 1:
        return wins[0].winner, wins[0].name
    if wins:
        return None, "Draw: both sides meet their conditions"
    return None, met[0].name if met else "Draw: neither side meets its conditions"


def standing(state: KingdomState) -> str:
    tracks = ", ".join(f"{side.title()} {points(halves)}" for side, halves in sorted(state.half_vp.items()))
    return f"VP: {tracks}." if tracks else ""


def judge(state: KingdomState) -> None:
    winner, name = outlook(state)
    state.finish((winner,) if winner else (), f"{name}. {standing(state)}".strip())
