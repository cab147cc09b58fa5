"""The place on which the map opens, and to which it comes home."""

from khgame.engine.view import View
from khgame.games.kingdom.content.bundle import Content
from khgame.games.kingdom.content.terms import ENEMY
from khgame.games.kingdom.view import PositionView

#: Prizes within this many MP of each other make one front.
_FRONT_MP = 4


def action_at(view: View) -> str | None:
    position: PositionView = view.position
    return position.battle or (position.march.space if position.march else None)


def focus(view: View, seat: str | None) -> str:
    """A march or battle, else a siege, else the front as the game opens, and later the seat's strongest army."""
    position: PositionView = view.position
    if place := action_at(view):
        return place
    sieges = [(each.vp, space) for space, each in position.strongholds.items() if each.siege]
    if sieges:
        return max(sieges)[1]
    if position.turn == 1 and position.round <= 1 and position.phase != "winter" and (place := _front(view)):
        return place
    armies = [
        (stack.side == seat, bool(stack.leaders), stack.strength, space)
        for space, stacks in position.stacks.items()
        for stack in stacks
    ]
    return max(armies)[-1] if armies else next(iter(view.content.board.spaces))


def surroundings(view: View, place: str) -> list[str]:
    """The places to have in sight with one, ending with itself."""
    distance = view.content.distance[place]
    return [*(space for space, mp in distance.items() if 0 < mp <= _FRONT_MP), place]


def _front(view: View) -> str | None:
    """The place that the scenario names, or else the one with most of the defender's VP around it."""
    position: PositionView = view.position
    content: Content = view.content
    if content.scenario.front in content.board.spaces:
        return content.scenario.front
    defender = ENEMY[content.scenario.attacker]
    prizes = {space: each.vp for space, each in position.strongholds.items() if each.side == defender and each.vp}

    def nearby(centre: str) -> tuple[int, int]:
        distance = content.distance[centre]
        return sum(vp for space, vp in prizes.items() if distance[space] <= _FRONT_MP), prizes[centre]

    return max(prizes, key=nearby, default=None)
