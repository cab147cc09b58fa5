"""Route previews: where the marching force could go, and what each way would cost and risk."""

from collections import deque
from collections.abc import Iterator, Sequence

from attrs import field, frozen

from khgame.engine.game import Game
from khgame.games.kingdom.content.terms import ENEMY, NEUTRAL
from khgame.games.kingdom.pieces import Force
from khgame.games.kingdom.rules.battle import battle_for, odds_lines
from khgame.games.kingdom.rules.chances import chance
from khgame.games.kingdom.rules.forage import forage_value
from khgame.games.kingdom.rules.gather import best, cavalry
from khgame.games.kingdom.rules.losses import attrition_text
from khgame.games.kingdom.rules.march import neutral_warning
from khgame.games.kingdom.rules.movement import movement_left, next_spaces, once_gone, pay_for
from khgame.games.kingdom.rules.reactions import intercept_modifiers, intercepting_force, interceptors
from khgame.games.kingdom.rules.resistance import resistance, surrender_chance
from khgame.games.kingdom.rules.stacks import battle_rating, neutral_at, outside
from khgame.games.kingdom.state import KingdomState, March
from khgame.games.kingdom.words import force_text, percent


@frozen
class Route:
    #: From where the force stands to where it would end.
    spaces: tuple[str, ...]
    cost: int
    #: The attrition value on stopping at the end; 0 if there would be no roll.
    forage: int
    #: The spaces on the way in which the enemy could react.
    alerts: tuple[str, ...]
    _march: March = field(eq=False, repr=False)

    def beats(self, other: "Route") -> bool:
        return self.cost <= other.cost and self.forage <= other.forage and len(self.alerts) <= len(other.alerts)


def is_contested(state: KingdomState, side: str, space: str) -> bool:
    """Whether a march that enters must expect to end there."""
    return bool(outside(state, ENEMY[side], space).units) or neutral_at(state, space) is not None


def able_interceptors(state: KingdomState, march: March) -> Iterator[tuple[Force, float]]:
    """Each force that could intercept the march where it stands, with its chance, if it has any."""
    for origin, _, army in interceptors(state, march):
        usual = intercepting_force(state, ENEMY[march.side], origin, army)
        # Its cavalry alone may succeed where the whole army could not.
        for force in (usual, Force(usual.leaders, best(cavalry(army.units), len(usual.units)))):
            odds = chance(battle_rating(state, force), intercept_modifiers(state, march, force))
            if force.units and odds:
                yield force, odds
                break


class Routes:
    """The ways open to the force that is marching in `game`."""

    def __init__(self, game: Game) -> None:
        self._state: KingdomState = game.state
        self._after = once_gone(self._state)
        march = self._state.marching
        self._start = Route((march.space,), 0, 0, (), march)
        #: For each space in reach, the shortest route, then each that is safer or better for foraging.
        self.to: dict[str, list[Route]] = {}
        waiting = deque([self._start])
        while waiting:
            for route in self._onward(waiting.popleft()):
                known = self.to.get(route.spaces[-1], [])
                if not any(other.beats(route) for other in known):
                    self.to[route.spaces[-1]] = [*(other for other in known if not route.beats(other)), route]
                    waiting.append(route)
        for routes in self.to.values():
            routes.sort(key=lambda route: (route.cost, len(route.alerts), route.forage))

    def along(self, spaces: Sequence[str]) -> Route | None:
        """The route through exactly these spaces after the first, if it is open."""
        route: Route | None = self._start
        for space in spaces[1:]:
            route = route and next((each for each in self._onward(route) if each.spaces[-1] == space), None)
        return route

    def _onward(self, route: Route) -> Iterator[Route]:
        state, march = self._state, route._march
        if route is not self._start and is_contested(state, march.side, march.space):
            return
        for to in next_spaces(state, march)[0]:
            if to not in route.spaces:
                there = march.clone()
                pay_for(state, there, to)
                alert = any(able_interceptors(self._after, there)) or is_contested(self._after, march.side, to)
                forage = max(forage_value(state, there), 0) if there.force.units else 0
                cost = there.spent - self._start._march.spent
                yield Route((*route.spaces, to), cost, forage, route.alerts + (to,) * alert, there)

    def warning(self, route: Route) -> str | None:
        return neutral_warning(self._state, route._march.side, route.spaces[-1])

    def outlook(self, route: Route) -> tuple[str, ...]:
        """What to expect on the way and at the end. A line that starts with "!" is a danger."""
        state, march = self._after, route._march
        lines = [
            f"Foraging {route.forage}: {attrition_text(state, route.forage)}" if route.forage else "No foraging roll"
        ]
        for space in route.alerts:
            part = self.along(route.spaces[: route.spaces.index(space) + 1])
            assert part is not None
            lines += self._interceptions(part._march)
        enemy, end = ENEMY[march.side], march.space
        defenders = outside(state, enemy, end) or outside(state, NEUTRAL, end)
        if warning := self.warning(route):
            lines.append(f"! {warning}")
        if defenders.units and is_contested(state, march.side, end):
            lines.append(f"! Defended by {force_text(state.content, defenders)}")
            lines += odds_lines(state, march.side, battle_for(march), march.force, defenders)
        if state.holder.get(end) == enemy and end not in state.sieges and march.force.units:
            odds = percent(surrender_chance(state, march))
            lines.append(f"Resistance {resistance(state, end)}: a call for surrender has {odds}")
        if left := movement_left(state, march):
            lines.append(f"{left} MP left there")
        return tuple(lines)

    def _interceptions(self, march: March) -> Iterator[str]:
        state, enemy = self._after, ENEMY[march.side]
        content = state.content
        for force, odds in able_interceptors(state, march):
            name = content.leaders[force.leaders[0]].name
            yield f"! {name} can intercept at {content.place(march.space)}: {percent(odds)}"
            if march.force.units:
                defenders = outside(state, enemy, march.space).plus(force, content.rank)
                battle = battle_for(march, intercepted=True)
                yield f"If he does: {odds_lines(state, march.side, battle, march.force, defenders)[0].lower()}"
