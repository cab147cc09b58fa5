"""A power splitting in two."""

from collections.abc import Iterable, Sequence

from khgame.engine.frozen import frozen
from khgame.engine.steps import Caption, argument
from khgame.games.kingdom.content.bundle import Content
from khgame.games.kingdom.content.cards import Effect
from khgame.games.kingdom.content.terms import (
    CHRISTIAN,
    MUSLIM,
    LeaderId,
    PowerId,
    ProvinceId,
    SpaceId,
)
from khgame.games.kingdom.entries import Moved, Noted, Rolled
from khgame.games.kingdom.events.leaders import retire
from khgame.games.kingdom.events.recruits import Draft, drafted, newcomers, newcomers_text
from khgame.games.kingdom.pieces import Force, reflagged
from khgame.games.kingdom.rules.alignment import realign
from khgame.games.kingdom.rules.deployment import Deployment
from khgame.games.kingdom.rules.holding import set_control, settle
from khgame.games.kingdom.rules.stacks import (
    all_stacks,
    enrol,
    find_leader,
    lift,
    part_of,
    put,
    station,
    take,
    to_pool,
)
from khgame.games.kingdom.rules.steps import Question, place_caption, place_worth
from khgame.games.kingdom.state import KingdomState
from khgame.games.kingdom.words import (
    leader_list,
    province_list,
    unit_list,
)


@frozen
class Revolution(Effect):
    """A Muslim power splits in two, and one half goes over to the Christian."""

    tag = "revolution"
    power: PowerId
    rebels: PowerId
    province: ProvinceId
    #: The rebels go over if the Christian holds the first of these, the old power if he holds the second.
    capitals: tuple[SpaceId, SpaceId]
    deposed: tuple[LeaderId, ...]
    leaders: tuple[LeaderId, ...]
    units: tuple[Draft, ...]
    pool: tuple[Draft, ...]
    #: The old power's leader, who may move to any of its strongholds, alive or dead.
    survivor: LeaderId
    #: Leaders of the old power whose counters are replaced by those of the same name in `leaders`.
    defectors: tuple[LeaderId, ...] = ()

    def possible(self, state: KingdomState, side: str) -> bool:
        return state.alignment[self.power] == MUSLIM

    def apply(self, state: KingdomState, side: str, card: str) -> None:
        for leader in self.defectors:
            self._change_counter(state, leader)
        for leader in (*self.deposed, *self.defectors):
            if leader in state.offstage:
                state.offstage -= {leader}
                state.fallen += (leader,)
                state.departed |= {leader}
            elif leader not in state.fallen:
                retire(state, leader, "leaves the game")
        self._split(state)
        ally = self._ally(state, card)
        state.unscored_powers |= {ally}
        realign(state, ally, CHRISTIAN)
        recruits = drafted(self.rebels, self.pool)
        to_pool(state, Force(units=recruits))
        enrol(state, recruits)
        state.record(Noted("recruited", number=len(recruits), power=self.rebels))
        arriving = newcomers(state, self.rebels, self.leaders, self.units)
        state.offstage -= frozenset(arriving.leaders)
        enrol(state, arriving.units)
        to_pool(state, arriving)
        pieces = [
            *(Force((each,)) for each in arriving.leaders),
            *(Force(units=(each,)) for each in arriving.units),
        ]
        placing = [Deployment(state.alignment[self.rebels], self.rebels, piece, "stronghold") for piece in pieces]
        state.push(*placing, Survivor(state.alignment[self.power], self.survivor))

    def _counterpart(self, content: Content, defector: str) -> str | None:
        name = content.leaders[defector].name
        return next((leader for leader in self.leaders if content.leaders[leader].name == name), None)

    def _change_counter(self, state: KingdomState, defector: str) -> None:
        """A defector who is in play stays where he is, on the map, in the force pool or in prison, as a rebel."""
        rebel = self._counterpart(state.content, defector)
        if rebel is None or rebel not in state.offstage or defector in state.offstage or defector in state.fallen:
            return
        imprisoned, found = defector in state.prisoners, lift(state, defector)
        state.offstage = (state.offstage - {rebel}) | {defector}
        if found:
            put(state, found[0], found[1], Force((rebel,)), found[2])
        elif imprisoned:
            state.prisoners += (rebel,)
        else:
            to_pool(state, Force((rebel,)))
        name, power = state.content.leaders[rebel].name, state.content.powers[self.rebels].name
        state.record(Noted("special", space=found[1] if found else None, text=f"{name} goes over to the {power}"))

    def _split(self, state: KingdomState) -> None:
        region = state.content.board.spaces_in(self.province)
        state.owner = {s: self.rebels if s in region and p == self.power else p for s, p in state.owner.items()}
        inherited = [s for s, p in state.content.first_owner.items() if s in region and p == self.power]
        state.claims = {**state.claims, **dict.fromkeys(inherited, self.rebels)}
        if state.control.get(self.province) == self.power:
            set_control(state, self.province, self.rebels)
        for side, space, inside, force in list(all_stacks(state)):
            if space in region and (units := part_of(state, force, self.power).units):
                enrol(state, units, -1)
                enrol(state, reflagged(units, self.rebels))
                put(state, side, space, Force(units=reflagged(units, self.rebels)), inside)
                take(state, side, space, Force(units=units), inside)

    def _ally(self, state: KingdomState, card: str) -> str:
        for capital, ally in zip(self.capitals, (self.rebels, self.power), strict=True):
            if state.holder.get(capital) == CHRISTIAN:
                return ally
        die = state.roll()
        ally = self.power if die <= 3 else self.rebels
        outcome = f"the {state.content.powers[ally].adjective} half turns to the Christians"
        state.record(Rolled(CHRISTIAN, card, outcome, (die,)))
        return ally

    def text(self, content: Content) -> str:
        old, new = content.powers[self.power].adjective, content.powers[self.rebels].adjective
        changing = [leader for leader in self.defectors if self._counterpart(content, leader)]
        staying = f" If already in play, {leader_list(content, changing)} turns {new} where he is." * bool(changing)
        first, second = map(content.place, self.capitals)
        return (
            f"{old} strongholds and units in {province_list(content, (self.province,))} become {new}."
            f" {leader_list(content, self.deposed)} leave the game. The {new} half joins the Christian if he holds"
            f" {first}, the {old} half if he holds {second}; otherwise roll: 1-3 {old}, 4-6 {new}."
            f" The {new} player places {newcomers_text(content, self.rebels, self.leaders, self.units)} in {new}"
            f" strongholds, and {unit_list(content, drafted(self.rebels, self.pool))} in the force pool."
            f" The {old} player may move {leader_list(content, (self.survivor,))}, alive or dead, to any {old}"
            f" stronghold.{staying}"
        )

    def problems(self, content: Content) -> Iterable[str]:
        if content.powers[self.rebels].alignment != MUSLIM:
            yield "the rebels must begin as pro-Muslim"
        if any(content.leaders[leader].power != self.rebels for leader in self.leaders):
            yield "`leaders` must be the rebels'"


@frozen
class Survivor(Question):
    tag = "survivor"
    topic = "Cards"
    leader: str

    def options(self, state: KingdomState) -> Sequence[str]:
        power = state.content.leaders[self.leader].power
        return [
            "stay",
            *("place:" + space for space in state.content.strongholds if state.owner.get(space) == power),
        ]

    def answer(self, state: KingdomState, choice: str) -> None:
        if space := argument(choice):
            found = lift(state, self.leader)
            station(state, self.seat, space, Force((self.leader,)))
            state.record(Moved(self.seat, "arrived", Force((self.leader,)), space))
            if found:
                settle(state, found[1])

    def suggest(self, state: KingdomState, options: Sequence[str]) -> str:
        if find_leader(state, self.leader):
            return "stay"
        return max(options, key=lambda option: place_worth(state, option))

    def prompt(self, state: KingdomState) -> str:
        return f"Move {state.content.leaders[self.leader].name} to a stronghold?"

    def caption(self, state: KingdomState, option: str) -> Caption:
        return Caption("Leave him as he is") if option == "stay" else place_caption(state, option)
