"""Building the view of a position."""

from khgame.games.guiscard.content.terms import BANDS, SIDES
from khgame.games.guiscard.rules import places, sequence, supply, victory
from khgame.games.guiscard.rules.fight import harm, judging
from khgame.games.guiscard.rules.meetings import AfterMeeting
from khgame.games.guiscard.rules.summons import AfterAssault
from khgame.games.guiscard.state import NONE, SET_UP, Fight, Group, GuiscardState
from khgame.games.guiscard.view import FighterFace, FightFace, GroupFace, PlaceFace, PositionView, SeatFace


def _group(state: GuiscardState, group: Group) -> GroupFace:
    last = state.turn == state.content.campaign.turns
    return GroupFace(
        group.number,
        group.seat,
        group.name,
        group.hex,
        group.men,
        group.prestige,
        group.loads,
        supply.needs(state, group.seat, group.hex, state.turn + 1),
        supply.will_hunger(state, group) and not last,
        group.hungry,
        places.inside(state, group),
    )


def _place(state: GuiscardState, id: str) -> PlaceFace:
    each = state.places[id]
    truces = {seat: turn for seat, turn in sorted(each.truces.items()) if turn >= state.turn}
    return PlaceFace(each.owner, each.besieger, each.level, each.works, len(places.defenders(state, id)), truces)


def _seat(state: GuiscardState, seat: str) -> SeatFace:
    captives = tuple(each.man.name for each in state.captives if each.captor == seat)
    return SeatFace(
        state.purses[seat], sequence.income(state, seat), victory.points(state, seat), captives, seat in state.out
    )


def _fighter(state: GuiscardState, fight: Fight, index: int) -> FighterFace:
    each = fight.fighters[index]
    attack, defence, move = state.values(each)
    return FighterFace(
        int(fight.side_of(index)),
        harm.name(state, index),
        each.man.troop,
        index + 1,
        each.hex,
        attack,
        defence,
        move,
        each.mounted,
        each.wounded,
        bool(each.rises),
        each.dead,
        bool(each.began),
        each.shot,
        fight.fighters[each.target].hex if each.target != NONE else "",
    )


def _fight(state: GuiscardState, fight: Fight) -> FightFace:
    return FightFace(
        fight.sheet,
        fight.works,
        tuple(sorted(fight.broken)),
        fight.seats,
        tuple(BANDS[band] for band in fight.bands),
        tuple(float(judging.losses(fight, side)) for side in SIDES),
        tuple(judging.breaking_point(state, side) for side in SIDES),
        fight.drilled,
        0 if fight.turn == SET_UP else fight.round,
        fight.turn % 2,
        tuple(_fighter(state, fight, index) for index in range(len(fight.fighters))),
        fight.ending is not None and not any(isinstance(each, AfterMeeting | AfterAssault) for each in state.stack),
    )


def position(state: GuiscardState) -> PositionView:
    return PositionView(
        state.turn,
        tuple(_group(state, each) for each in state.groups),
        tuple(number for number in state.order if state.find(number)),
        {id: _place(state, id) for id in sorted(state.places)},
        {seat: _seat(state, seat) for seat in state.content.seats if seat in state.purses},
        state.meeting.hex if state.meeting else None,
        _fight(state, state.fight) if state.fight else None,
    )
