"""A power split between two rivals, each of whom a player comes to back."""

from collections.abc import Iterable, Sequence
from typing import Literal

from khgame.engine.frozen import frozen
from khgame.engine.steps import Caption, argument
from khgame.games.kingdom.content.bundle import Content
from khgame.games.kingdom.content.cards import Condition
from khgame.games.kingdom.content.hooks import Special
from khgame.games.kingdom.content.terms import BOTH, ENEMY, NEUTRAL, SIDES, Count, LeaderId, PowerId, ProvinceId
from khgame.games.kingdom.entries import Noted
from khgame.games.kingdom.pieces import NOBODY, Force
from khgame.games.kingdom.rules import victory
from khgame.games.kingdom.rules.alignment import realign
from khgame.games.kingdom.rules.mustering import Muster
from khgame.games.kingdom.rules.replacements import Replace, points_due
from khgame.games.kingdom.rules.stacks import displace, find_leader, has_units, outside, part_of, pieces, put, take
from khgame.games.kingdom.rules.steps import Automatic, Question
from khgame.games.kingdom.state import Ban, KingdomState
from khgame.games.kingdom.words import force_text, leader_list, province_list


def backer(state: KingdomState, rival: str) -> str | None:
    """The side that backs a rival, once sides have been taken."""
    return next((side for side in SIDES if f"backs:{side}:{rival}" in state.marks), None)


@frozen
class CivilWar(Special):
    tag = "civil-war"
    power: PowerId
    #: The first gets the odd unit and the odd replacement point.
    rivals: tuple[LeaderId, LeaderId]
    province: ProvinceId
    vp: Count = 1

    def _reason(self, content: Content) -> str:
        return f"{content.powers[self.power].adjective} forces stay at home during their civil war"

    def _is_joined(self, state: KingdomState) -> bool:
        return self.power in state.divided and backer(state, self.rivals[0]) is not None

    def prepare(self, state: KingdomState) -> None:
        board = state.content.board
        region = board.spaces_in(self.province)
        state.shared |= region
        state.divided |= {self.power}
        state.holder = {space: BOTH if space in region else side for space, side in state.holder.items()}
        state.bans += (Ban(self._reason(state.content), frozenset({self.power}), frozenset(board.spaces) - region),)

    def entered(self, state: KingdomState, side: str, space: str, force: Force) -> None:
        if space in state.shared and force.leaders and force.units and backer(state, self.rivals[0]) is None:
            state.push(BackRival(side, self.rivals))

    def settled(self, state: KingdomState, space: str) -> None:
        """The power's units serve whichever side has a leader with them, and are neutral with none."""
        if space not in state.shared or not self._is_joined(state) or state.battle is not None:
            return
        march = state.march
        led = [
            side
            for side in SIDES
            if outside(state, side, space).leaders or (march is not None and (march.side, march.space) == (side, space))
        ]
        for side in (*SIDES, NEUTRAL):
            unopposed = (each for each in led if not has_units(state, ENEMY[each], space))
            to = side if side in led else next(unopposed, NEUTRAL) if side == NEUTRAL else NEUTRAL
            if to != side and (units := part_of(state, outside(state, side, space), self.power).units):
                take(state, side, space, Force(units=units))
                put(state, to, space, Force(units=units))

    def dooms(self, state: KingdomState, leader: str) -> bool:
        return leader in self.rivals and self.power in state.divided

    def before_mustering(self, state: KingdomState) -> None:
        """Points, and then the force pool, are shared evenly. Until sides are taken there is nothing to share."""
        if not self._is_joined(state):
            return
        first, second = (backer(state, rival) or NEUTRAL for rival in self.rivals)
        points = points_due(state, self.power)
        shares = [(first, points - points // 2), (second, points // 2)]
        state.push(
            *[Replace(side, (self.power,), share) for side, share in shares if share],
            ShareOut(first, self.power),
        )

    def action_ends(self, state: KingdomState) -> None:
        living = [rival for rival in self.rivals if rival not in state.fallen]
        if self.power not in state.divided or len(living) == 2:
            return
        winner = (backer(state, living[0]) if living else None) or NEUTRAL
        state.record(Noted("special", text=f"The {state.content.powers[self.power].adjective} civil war is over"))
        self._reunite(state, winner)
        if winner != NEUTRAL:
            victory.award(state, winner, 2 * self.vp, "the civil war")

    before_winter = action_ends

    def _reunite(self, state: KingdomState, side: str) -> None:
        content, region = state.content, state.content.board.spaces_in(self.province)
        for space in sorted(region & frozenset(state.inside)):
            within, holder = state.inside[space], state.holder[space]
            take(state, holder, space, within, inside=True)
            put(state, holder, space, within)
        state.shared -= region
        state.divided -= {self.power}
        state.bans = tuple(ban for ban in state.bans if ban.reason != self._reason(content))
        realign(state, self.power, side)

    def status(self, state: KingdomState) -> str | None:
        if self.power not in state.divided:
            return None
        content = state.content
        if not self._is_joined(state):
            province, rivals = (
                province_list(content, (self.province,)),
                leader_list(content, self.rivals, "or"),
            )
            return f"The first army into {province} chooses to back {rivals}."
        sides = (f"the {(backer(state, id) or '').title()} backs {content.leaders[id].name}" for id in self.rivals)
        return f"Civil war: {' and '.join(sides)}. It ends when one dies."

    def text(self, content: Content) -> str:
        name, province = content.powers[self.power].adjective, province_list(content, (self.province,))
        first = content.leaders[self.rivals[0]].name
        return (
            f"{leader_list(content, self.rivals)} are at war for the {name} power. The first player to enter {province}"
            f" with an army takes either, with his units, and the opponent gets the other. {name} units with no leader"
            f" are neutral, and either side may pick them up. During the war all {province} is friendly to both, scores"
            f" for nobody and needs no foraging; {name} pieces stay in it and do not demobilize; their replacements and"
            f" force pool are split evenly, any odd one to {first}; and a rival dies instead of rolling for leader loss"
            f" or surrendering. When one dies, the other's player gains {self.vp} VP and the whole power."
        )

    def problems(self, content: Content) -> Iterable[str]:
        region = content.board.spaces_in(self.province)
        power, starts = content.powers[self.power], [content.leaders[rival].start for rival in self.rivals]
        if power.alignment != NEUTRAL or power.diplomacy:
            yield "its power must be neutral, and not open to diplomacy"
        if set(self.rivals) != set(power.leaders) or len(set(starts) & region) != 2:
            yield "the rivals must be the power's only leaders, and start apart in the province"
        if {space for space, owner in content.first_owner.items() if (owner == self.power) != (space in region)}:
            yield "its power must hold every stronghold in the province, and no other"


def _change_sides(state: KingdomState, rival: str, to: str) -> None:
    """A rival goes over, with his power's units in his stack."""
    found = find_leader(state, rival)
    assert found is not None
    side, space, inside = found
    following = part_of(state, pieces(state, side, space, inside), state.content.leaders[rival].power)
    take(state, side, space, following, inside)
    put(state, to, space, following)
    state.marks = (state.marks - {f"backs:{ENEMY[to]}:{rival}"}) | {f"backs:{to}:{rival}"}
    state.record(Noted("joins", to, space, leader=rival))


def _turn_out_enemies(state: KingdomState, side: str, space: str) -> None:
    """Pieces that were a neutral rival's guests leave, now that he is against them."""
    if guests := outside(state, ENEMY[side], space):
        take(state, ENEMY[side], space, guests)
        displace(state, ENEMY[side], space, guests)


@frozen
class BackRival(Question):
    tag = "back-rival"
    topic = "Rulings"
    rivals: tuple[str, str]

    def options(self, state: KingdomState) -> Sequence[str]:
        return ["back:" + rival for rival in self.rivals if find_leader(state, rival) and not backer(state, rival)]

    def answer(self, state: KingdomState, choice: str) -> None:
        for rival in self.rivals:
            if find_leader(state, rival):
                _change_sides(state, rival, self.seat if choice == "back:" + rival else ENEMY[self.seat])
        for rival in self.rivals:
            if found := find_leader(state, rival):
                _turn_out_enemies(state, *found[:2])

    def prompt(self, state: KingdomState) -> str:
        return "Which rival do you back? Your opponent gets the other."

    def caption(self, state: KingdomState, option: str) -> Caption:
        rival = argument(option)
        found, leader = find_leader(state, rival), state.content.leaders[rival]
        assert found is not None
        label = f"{leader.name} {leader.ratings} at {state.content.place(found[1])}"
        return Caption(label, (force_text(state.content, pieces(state, *found)),), found[1])


@frozen
class ShareOut(Automatic):
    """Split a divided power's force pool, and let each side muster its half."""

    tag = "share-out"
    first: str
    power: str

    def run(self, state: KingdomState) -> None:
        units = len(state.pools.get(self.power, NOBODY).units)
        state.push(
            Muster(self.first, self.power, limit=units - units // 2),
            Muster(ENEMY[self.first], self.power, limit=units // 2),
        )


@frozen
class AtWar(Condition):
    tag = "civil-war"
    power: PowerId
    stage: Literal["joined", "over"]

    def holds(self, state: KingdomState, side: str) -> bool:
        if self.power not in state.divided:
            return self.stage == "over"
        return self.stage == "joined" and any(mark.startswith("backs:") for mark in state.marks)

    def text(self, content: Content) -> str:
        name = content.powers[self.power].adjective
        return f"the {name} civil war is over" if self.stage == "over" else f"sides are taken in the {name} civil war"
