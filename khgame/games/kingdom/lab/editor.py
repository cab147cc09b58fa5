"""The changes that the sandbox's editor can make to a position."""

from collections.abc import Sequence
from functools import partial

from khgame.engine.editing import Edit
from khgame.engine.errors import IllegalChoice
from khgame.games.kingdom.content.terms import ENEMY, NEUTRAL, SIDES
from khgame.games.kingdom.entries import CardsSeen
from khgame.games.kingdom.pieces import Force, face, make_unit, tally, without
from khgame.games.kingdom.rules import hands, victory
from khgame.games.kingdom.rules.alignment import evict, realign
from khgame.games.kingdom.rules.holding import set_control, set_garrison, set_owner, settle
from khgame.games.kingdom.rules.stacks import all_stacks, displace, enrol, lift, put, take, to_pool
from khgame.games.kingdom.state import KingdomState
from khgame.games.kingdom.words import unit_name

_BETWEEN_CARDS = ("card", "first")
_USUAL_UNITS = ("2-4/1-4", "3-4/2-4", "2-6/1-6", "3-6/2-6")


def edits(state: KingdomState, place: str) -> Sequence[Edit]:
    # In the middle of an action, the steps that wait on the stack count on the pieces being where they are.
    if not state.stack or state.stack[-1].tag not in _BETWEEN_CARDS:
        raise IllegalChoice("The position can be edited between cards. Finish this step, or go back.")
    content, name = state.content, state.content.place(place)
    found = [
        Edit(f"Add a unit at {name}", choices=partial(_new_units, state, place)),
        Edit(f"Flip or remove a piece at {name}", choices=partial(_pieces, state, place)),
        Edit(f"Bring a leader to {name}", choices=partial(_leaders, state, place)),
    ]
    if place in state.owner and place not in state.shared:
        owners = [
            Edit(f"{name} passes to {power.name}", partial(_hand_over, space=place, power=id))
            for id, power in content.powers.items()
            if id != state.owner[place]
        ]
        found.append(Edit(f"Change the owner of {name}", choices=lambda: owners))
    if place in content.castles:
        low = place not in state.low
        garrison = "a Low Garrison" if low else "a full garrison"
        found.append(Edit(f"Give {name} {garrison}", partial(set_garrison, space=place, low=low)))
    points = [
        Edit(f"{side.title()} VP {by:+}", partial(victory.award, side=side, halves=2 * by, name="the editor"))
        for side in sorted(state.half_vp)
        for by in (1, -1, 5, -5)
    ]
    sides = [
        Edit(f"{power.name} turns {side.title()}", partial(realign, power=id, to=side))
        for id, power in content.powers.items()
        for side in (*SIDES, NEUTRAL)
        if power.diplomacy and side != state.alignment[id] and id not in state.divided
    ]
    advantage = [
        Edit(f"{(side or 'nobody').title()} holds the Diplomatic Advantage", partial(_give_advantage, side=side))
        for side in (*SIDES, None)
        if side != state.advantage
    ]
    return [*found, Edit("Change VP", choices=lambda: points), Edit("Diplomacy", choices=lambda: sides + advantage)]


def _give_advantage(state: KingdomState, side: str | None) -> None:
    state.advantage = side


def _new_units(state: KingdomState, space: str) -> list[Edit]:
    content, found = state.content, []
    for id, power in content.powers.items():
        for type in dict.fromkeys(entry.type for entry in power.units) or _USUAL_UNITS:
            label = f"Add 1 x {power.adjective} {type} at {content.place(space)}"
            found.append(Edit(label, partial(_add_unit, space=space, unit=make_unit(id, type))))
    return found


def _station(state: KingdomState, power: str, space: str, force: Force) -> None:
    side = state.alignment[power]
    holder = state.holder.get(space, side)
    besieging = space in state.sieges and state.sieges[space].besieger == side
    others = [each for each in state.forces if each != side and space in state.forces[each]]
    within = holder == side and space in state.sieges
    if (others and not within) or (holder != side and not besieging and space not in state.shared):
        raise IllegalChoice(f"{state.content.place(space)} is another side's. Change its owner, or clear it, first.")
    if state.content.board.spaces[space].only not in (None, side):
        raise IllegalChoice(f"That side may not enter {state.content.place(space)}.")
    put(state, side, space, force, within)


def _add_unit(state: KingdomState, space: str, unit: str) -> None:
    enrol(state, (unit,))
    _station(state, face(unit).power, space, Force(units=(unit,)))


def _pieces(state: KingdomState, place: str) -> list[Edit]:
    content, found = state.content, []
    for side, space, inside, force in all_stacks(state):
        if space != place:
            continue
        swap = partial(_swap, side=side, space=space, inside=inside)
        where = f"{'inside' if inside else 'at'} {content.place(space)}"
        for unit in tally(force.units).kinds:
            shown, name, one = face(unit), unit_name(content, unit), Force(units=(unit,))
            flipped, count = shown.full if shown.is_reduced else shown.reduced, f"x{force.units.count(unit)}"
            found.append(Edit(f"Flip 1 x {name} {where}", partial(swap, old=one, new=(flipped,)), note=count))
            found.append(Edit(f"Remove 1 x {name} {where}", partial(swap, old=one, new=()), note=count))
        for leader in force.leaders:
            label = f"Send {content.leaders[leader].name} to the force pool"
            found.append(Edit(label, partial(swap, old=Force((leader,)), new=())))
    return found


def _swap(state: KingdomState, side: str, space: str, inside: bool, old: Force, new: tuple[str, ...]) -> None:
    take(state, side, space, old, inside)
    enrol(state, old.units, -1)
    to_pool(state, Force(old.leaders))
    enrol(state, new)
    put(state, side, space, Force(units=new), inside)
    settle(state, space)


def _leaders(state: KingdomState, space: str) -> list[Edit]:
    content = state.content
    return [
        Edit(
            f"Bring {leader.name} to {content.place(space)}", partial(_bring, leader=id, to=space), note=leader.ratings
        )
        for id, leader in content.leaders.items()
        # An event or a special rule expects to find the others waiting.
        if id not in state.offstage and leader.power not in state.divided
    ]


def _bring(state: KingdomState, leader: str, to: str) -> None:
    lift(state, leader)
    _station(state, state.content.leaders[leader].power, to, Force((leader,)))


def _hand_over(state: KingdomState, space: str, power: str) -> None:
    evicted = evict(state, space, state.alignment[power])
    set_owner(state, space, power)
    if province := state.content.board.capital_of.get(space):
        set_control(state, province, power)
    for side, origin, force in evicted:
        displace(state, side, origin, force)
    settle(state, space)
    victory.rescore(state, space)


def hand_edits(state: KingdomState) -> Sequence[Edit]:
    step = state.stack[-1] if state.stack else None
    if step is None or not (step.tag in _BETWEEN_CARDS or isinstance(step, hands.Window)):
        raise IllegalChoice("A hand can be chosen whenever a card may be played. Finish this step, or go back.")
    return [
        Edit(f"{side.title()}: swap {_title(state, card)}", choices=partial(_replacements, state, side, card))
        for side in sorted(SIDES, key=lambda side: side != getattr(step, "seat", None))
        for card in state.hands[side]
    ]


def _title(state: KingdomState, card: str) -> str:
    return f"{state.content.cards[card].name} [{state.content.cards[card].ops}]"


def _replacements(state: KingdomState, side: str, old: str) -> list[Edit]:
    piles = {"deck": state.deck, "discards": state.discards, "other hand": state.hands[ENEMY[side]]}
    return [
        Edit(f"{side.title()} takes {_title(state, new)}", partial(_exchange, side=side, old=old, new=new), note=pile)
        for pile, cards in piles.items()
        for new in cards
        if new != state.played
    ]


def _exchange(state: KingdomState, side: str, old: str, new: str) -> None:
    """The old card goes wherever the new one was."""
    hands.take_card(state, side, old)
    if new in state.deck:
        state.deck = tuple(sorted((*without(state.deck, (new,)), old)))
    elif new in state.discards:
        state.discards = (*without(state.discards, (new,)), old)
    else:
        hands.take_card(state, ENEMY[side], new)
        hands.give(state, ENEMY[side], old)
    hands.give(state, side, new)
    state.whisper(side, CardsSeen(side, "drawn", (new,)))
