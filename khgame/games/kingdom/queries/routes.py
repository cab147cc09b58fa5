"""Route previews: where the marching force could go, and what each way would cost and risk."""

from collections import deque
from collections.abc import Iterator, Sequence

from attrs import evolve, field

from khgame.engine.frozen import frozen
from khgame.engine.game import Game
from khgame.engine.odds import Odds
from khgame.games.kingdom.content.terms import ENEMY
from khgame.games.kingdom.rolls import AVOIDED, ESCAPED
from khgame.games.kingdom.rules.arrival_preview import arrival_preview, passing_preview
from khgame.games.kingdom.rules.battle_preview import MAY_ADD_A_CARD
from khgame.games.kingdom.rules.forage import forage_value
from khgame.games.kingdom.rules.holding import settle
from khgame.games.kingdom.rules.interception import interceptors
from khgame.games.kingdom.rules.march import neutral_warning
from khgame.games.kingdom.rules.movement import enter, movement_left, next_spaces, once_gone, pay_for
from khgame.games.kingdom.rules.preview import DANGER, Preview, told, trial_copy
from khgame.games.kingdom.rules.stacks import is_friendly, neutral_at, outside, take
from khgame.games.kingdom.state import KingdomState, March
from khgame.games.kingdom.words import leader_list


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


class Routes:
    """The ways open to the force that is marching in `game`."""

    def __init__(self, game: Game) -> None:
        self._state: KingdomState = game.state
        self._after = once_gone(self._state)
        self._previews: dict[Route, Preview] = {}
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
                alert = bool(interceptors(self._after, there)) or is_contested(self._after, march.side, to)
                forage = max(forage_value(state, there), 0) if there.force.units else 0
                cost = there.spent - self._start._march.spent
                yield Route((*route.spaces, to), cost, forage, route.alerts + (to,) * alert, there)

    def warning(self, route: Route) -> str | None:
        return neutral_warning(self._state, route._march.side, route.spaces[-1])

    def outlook(self, route: Route) -> tuple[str, ...]:
        """What to expect on the way and at the end. A line that starts with "!" is a danger."""
        warning, left = self.warning(route), movement_left(self._state, route._march)
        preview = told(DANGER + warning if warning else "") + self.preview(route)
        preview += told("No foraging roll" * (not route.forage), f"{left} MP left there" * bool(left))
        # Each space on the way may name the enemy's card, and once is enough.
        lines = preview.lines
        return tuple(line for index, line in enumerate(lines) if line != MAY_ADD_A_CARD or line not in lines[:index])

    def odds(self, route: Route) -> tuple[Odds, ...]:
        """The chances that `outlook` tells of, as figures."""
        return self.preview(route).odds

    def preview(self, route: Route) -> Preview:
        """The route is marched on a copy, so that a siege that is left or a neutral who is attacked counts too."""
        if route not in self._previews:
            trial, preview, unless = trial_copy(self._state), Preview(), tuple[str, ...]()
            for space in route.spaces[1:]:
                enter(trial, trial.marching, space)
                here = arrival_preview(trial) if space == route.spaces[-1] else passing_preview(trial)
                preview += evolve(here, odds=tuple(evolve(odds, unless=odds.unless + unless) for odds in here.odds))
                if space != route.spaces[-1] and (met := outside(trial, ENEMY[trial.marching.side], space)):
                    names = leader_list(trial.content, met.leaders)
                    preview += told(f"{DANGER}{names} may fall back from {trial.content.place(space)} to an army ahead")
                    unless = AVOIDED, ESCAPED
                    if not is_friendly(trial, ENEMY[trial.marching.side], space):
                        take(trial, ENEMY[trial.marching.side], space, met)  # The copy's dice must not decide his fate.
                settle(trial, space)
                trial.stack.clear()
            self._previews[route] = preview
        return self._previews[route]
