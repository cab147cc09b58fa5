"""Special rules that tell leaders where to be."""

from collections.abc import Mapping, Sequence

from khgame.engine.caching import remember_equal
from khgame.engine.frozen import frozen
from khgame.games.kingdom.content.bundle import Content
from khgame.games.kingdom.content.hooks import Special
from khgame.games.kingdom.content.terms import ENEMY, NEUTRAL, LeaderId, Positive, ProvinceId, Side
from khgame.games.kingdom.pieces import NOBODY, Force
from khgame.games.kingdom.rules.deployment import Deployment
from khgame.games.kingdom.rules.holding import settle
from khgame.games.kingdom.rules.stacks import find_leader, led_stacks, outside
from khgame.games.kingdom.rules.winter import send_home
from khgame.games.kingdom.state import KingdomState
from khgame.games.kingdom.words import place_list, province_list


@remember_equal
def _cities_taken(content: Content, side: str, owners: Mapping[str, str], holders: Mapping[str, str]) -> list[str]:
    """Those that the side holds, and that began on another."""
    first, powers = content.first_owner, content.powers
    return [
        city
        for city in content.cities
        if owners[city] != first[city] and holders[city] == side != powers[first[city]].alignment
    ]


@frozen
class HoldCities(Special):
    """A side must keep a leader in each city that it has taken, so far as that leaves one leader free."""

    tag = "hold-cities"
    side: Side

    def _taken(self, state: KingdomState) -> list[str]:
        return _cities_taken(state.content, self.side, state.owner, state.holder)

    def _short(self, state: KingdomState, taken: list[str], ignoring: str | None = None) -> list[str]:
        """The cities with no leader, if too few have one."""
        side, march, empty = self.side, state.march, []
        for city in taken:
            if city == ignoring or not (outside(state, side, city).leaders or state.inside.get(city, NOBODY).leaders):
                empty.append(city)
        if not empty:
            return empty
        leaders = sum([len(force.leaders) for _, _, force in led_stacks(state, side)])
        if march is not None and march.side == side:
            leaders += len(march.force.leaders)
        return empty if len(taken) - len(empty) < min(len(taken), leaders - 1) else []

    def anchors(self, state: KingdomState, side: str, space: str) -> bool:
        if side != self.side or state.owner.get(space) == state.content.first_owner.get(space):
            return False
        taken = self._taken(state)
        return space in taken and bool(self._short(state, taken, ignoring=space))

    def errand(self, state: KingdomState, side: str) -> Sequence[str]:
        if side != self.side or not (taken := self._taken(state)) or not (short := self._short(state, taken)):
            return ()
        # A force that is in such a city mans it; one that may leave it has already left a leader there.
        return [city for city in short if city not in state.forces[ENEMY[side]]]

    def status(self, state: KingdomState) -> str | None:
        if cities := self.errand(state, self.side):
            return f"A {self.side.title()} leader must go to {place_list(state.content, cities, 'or')}."
        return None

    def text(self, content: Content) -> str:
        return (
            f"The {self.side.title()} player must keep a leader in each city that he takes. While one has none, he"
            " must activate a leader who can head for it, if a card in his hand has the OPs. If he has no more"
            " leaders than cities, one is exempt."
        )


@frozen
class HomeLeader(Special):
    """A leader who goes home after a turn and after every later one, and can muster only there."""

    tag = "home-leader"
    leader: LeaderId
    province: ProvinceId
    after_turn: Positive = 1

    def before_winter(self, state: KingdomState) -> None:
        if state.turn >= self.after_turn and (found := find_leader(state, self.leader)):
            send_home(state, *found, Force((self.leader,)))
            settle(state, found[1])

    def withholds(self, state: KingdomState, leader: str) -> bool:
        return leader == self.leader and state.turn > self.after_turn

    def before_mustering(self, state: KingdomState) -> None:
        content = state.content
        power = content.leaders[self.leader].power
        waiting = self.leader in state.pools.get(power, NOBODY).leaders
        if waiting and state.turn > self.after_turn and state.alignment[power] != NEUTRAL:
            abroad = frozenset(content.board.spaces) - content.board.spaces_in(self.province)
            barred = abroad | frozenset(state.sieges)
            state.push(Deployment(state.alignment[power], power, Force((self.leader,)), "stronghold", barred))

    def text(self, content: Content) -> str:
        return (
            f"{content.leaders[self.leader].name} must demobilize at the end of turn {self.after_turn} and of"
            f" every later turn, and must muster each year in {province_list(content, (self.province,))}."
        )
