"""Effects that redraw the map: an invasion, a rising, a borrowed army."""

from collections.abc import Iterable, Sequence

from khgame.engine.frozen import frozen
from khgame.engine.steps import Caption, argument
from khgame.games.kingdom.content.bundle import Content
from khgame.games.kingdom.content.cards import Effect
from khgame.games.kingdom.content.terms import (
    ENEMY,
    NEUTRAL,
    LeaderId,
    PowerId,
    ProvinceId,
    SpaceId,
)
from khgame.games.kingdom.entries import Moved
from khgame.games.kingdom.events.politics import cede
from khgame.games.kingdom.events.recruits import Draft, bring_on, drafted, newcomers_text
from khgame.games.kingdom.pieces import Force, face, reflagged, tally, together
from khgame.games.kingdom.rules.holding import set_control, settle
from khgame.games.kingdom.rules.stacks import (
    all_stacks,
    disband,
    displace,
    enrol,
    find_leader,
    is_friendly_ground,
    is_opposed,
    lift,
    outside,
    part_of,
    put,
    stacks,
    take,
    to_pool,
)
from khgame.games.kingdom.rules.steps import Question, place_caption, place_worth
from khgame.games.kingdom.state import Ban, KingdomState
from khgame.games.kingdom.words import (
    force_text,
    power_list,
    province_list,
    unit_list,
)


@frozen
class Invasion(Effect):
    """One power takes over another's strongholds in some provinces, but for any with its enemy at the walls."""

    tag = "invasion"
    power: PowerId
    victim: PowerId
    provinces: tuple[ProvinceId, ...]
    #: What each city taken is given.
    garrison: tuple[Draft, ...] = ()

    def possible(self, state: KingdomState, side: str) -> bool:
        region, victim = state.content.board.spaces_in(*self.provinces), self.victim
        held = any(state.owner.get(space) == victim for space in region)
        present = any(space in region and part_of(state, force, victim) for _, space, _, force in all_stacks(state))
        return held or present or victim in map(state.control.get, self.provinces)

    def apply(self, state: KingdomState, side: str, card: str) -> None:
        content, victim = state.content, self.victim
        region, enemy = content.board.spaces_in(*self.provinces), ENEMY.get(state.alignment[victim])
        contested = {space for space in region if enemy and space in state.forces[enemy]}
        for own, space, inside, force in list(all_stacks(state)):
            if space in region and space not in contested and (gone := part_of(state, force, victim)):
                take(state, own, space, Force(gone.leaders), inside)
                to_pool(state, Force(gone.leaders))
                disband(state, own, space, gone.units, inside)
                settle(state, space)
        for space in content.strongholds:
            if space in region and space not in contested and state.owner.get(space) == victim:
                cede(state, space, self.power)
                state.low -= {space}
                if space not in content.castles:
                    garrison = Force(units=drafted(self.power, self.garrison))
                    bring_on(state, state.alignment[self.power], space, garrison)
        for province in self.provinces:
            if state.control.get(province) == victim and content.board.provinces[province].capital not in contested:
                set_control(state, province, self.power)

    def text(self, content: Content) -> str:
        power, victim = content.powers[self.power].adjective, content.powers[self.victim].adjective
        return (
            f"{victim} strongholds in {province_list(content, self.provinces)} become {power}, with full garrisons,"
            f" and each such city gets {unit_list(content, drafted(self.power, self.garrison)) or 'no unit'}."
            f" {victim} units there leave the game. A space with their enemy's pieces in it is left as it is."
        )


@frozen
class Confine(Effect):
    tag = "confine"
    powers: tuple[PowerId, ...]

    def apply(self, state: KingdomState, side: str, card: str) -> None:
        content = state.content
        for id in self.powers:
            power = content.powers[id]
            abroad = frozenset(content.board.spaces) - content.board.spaces_in(*power.home)
            state.bans += (Ban(f"{power.adjective} forces may not leave their home province", frozenset({id}), abroad),)
            own = state.alignment[id]
            for space, inside, force in stacks(state, own) if own != NEUTRAL else ():
                if space in abroad and not (inside and space in state.sieges) and part_of(state, force, id):
                    state.push(ComeHome(own, id, space, inside))

    def text(self, content: Content) -> str:
        return (
            f"Unbesieged {power_list(content, self.powers)} pieces abroad go to a friendly space in their home"
            " province, which their forces may never leave again."
        )


@frozen
class ComeHome(Question):
    tag = "come-home"
    topic = "Cards"
    power: str
    space: str
    inside: bool

    def _force(self, state: KingdomState) -> Force:
        stack = state.inside.get(self.space) if self.inside else None
        return part_of(state, stack or outside(state, self.seat, self.space), self.power)

    def options(self, state: KingdomState) -> Sequence[str]:
        home = state.content.board.spaces_in(*state.content.powers[self.power].home)
        safe = [
            s for s in sorted(home) if is_friendly_ground(state, self.seat, s) and not is_opposed(state, self.seat, s)
        ]
        return ["place:" + space for space in safe] or ("pool",)

    def answer(self, state: KingdomState, choice: str) -> None:
        force, to = self._force(state), argument(choice)
        take(state, self.seat, self.space, force, self.inside and self.space in state.inside)
        if to:
            put(state, self.seat, to, force)
            state.record(Moved(self.seat, "displaced", force, to, self.space))
        else:
            to_pool(state, force)
            state.record(Moved(self.seat, "pooled", force, self.space))
        settle(state, self.space)

    def suggest(self, state: KingdomState, options: Sequence[str]) -> str:
        return max(options, key=lambda option: place_worth(state, option))

    def prompt(self, state: KingdomState) -> str:
        force = force_text(state.content, self._force(state))
        return f"Called home from {state.content.place(self.space)}: {force}. Where to?"

    def caption(self, state: KingdomState, option: str) -> Caption:
        return place_caption(state, option)

    def place(self, state: KingdomState) -> str:
        return self.space


@frozen
class Expedition(Effect):
    """A neutral lends an army, which serves as a power of its own, and closes its lands to the borrower."""

    tag = "expedition"
    lender: PowerId
    power: PowerId
    #: The lender's leader, and the same man as the borrowed power's.
    leader: LeaderId
    becomes: LeaderId
    units: tuple[Draft, ...]
    origin: SpaceId
    space: SpaceId

    def possible(self, state: KingdomState, side: str) -> bool:
        return state.alignment[self.lender] == NEUTRAL and state.alignment[self.power] != NEUTRAL

    def apply(self, state: KingdomState, side: str, card: str) -> None:
        content, ally = state.content, state.alignment[self.power]
        present = tally(part_of(state, outside(state, NEUTRAL, self.origin), self.lender).units).ranked
        units = together(
            unit for draft in self.units for unit in [u for u in present if face(u).type == draft.type][: draft.count]
        )
        take(state, NEUTRAL, self.origin, Force(units=units))
        enrol(state, units, -1)
        leaders: tuple[str, ...] = ()
        if find_leader(state, self.leader):
            lift(state, self.leader)
            state.offstage |= {self.leader}
            leaders = (self.becomes,)
        self._close_lands(state, ally)
        army = Force(leaders, reflagged(units, self.power))
        bring_on(state, ally, next(s for s in content.distance[self.space] if not is_opposed(state, ally, s)), army)

    def _close_lands(self, state: KingdomState, ally: str) -> None:
        content, name = state.content, state.content.powers[self.lender].adjective
        held = frozenset(space for space, owner in state.owner.items() if owner == self.lender)
        lands = held | content.board.spaces_in(*(id for id, power in state.control.items() if power == self.lender))
        powers = frozenset(id for id in content.powers if state.alignment[id] == ally)
        state.bans += (Ban(f"{name} lands stay neutral, and may not be entered", powers, lands, self.lender),)
        for space, inside, force in stacks(state, ally):
            if space in lands:
                take(state, ally, space, force, inside)
                displace(state, ally, space, force)

    def text(self, content: Content) -> str:
        pieces = newcomers_text(content, self.lender, (self.leader,), self.units)
        side, name = content.powers[self.power].alignment.title(), content.powers[self.lender].adjective
        return (
            f"{pieces} go from {content.place(self.origin)} to {content.place(self.space)}, under {side} control."
            f" They never demobilize or gain replacements. The other {name} forces stay neutral, and their lands"
            f" are closed to {side} forces for as long as they do."
        )

    def problems(self, content: Content) -> Iterable[str]:
        leader = content.leaders[self.becomes]
        return () if (leader.power, leader.start) == (self.power, "reserve") else ("`becomes` must be in its reserve",)
