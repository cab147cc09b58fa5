"""What must be true of every state, whatever has been played."""

from collections import Counter
from collections.abc import Iterator

from khgame.games.kingdom.content.terms import BOTH, CHRISTIAN, ENEMY, MUSLIM
from khgame.games.kingdom.pieces import Force, face
from khgame.games.kingdom.rules import victory
from khgame.games.kingdom.rules.stacks import all_stacks, has_units, outside, powers_in
from khgame.games.kingdom.state import KingdomState


def faults(state: KingdomState) -> Iterator[str]:
    yield from _pieces(state)
    yield from _cards(state)
    yield from _score(state)
    yield from _strongholds(state)
    if _at_rest(state):
        yield from standoffs(state)


def _at_rest(state: KingdomState) -> bool:
    """No march, battle or event is part-way through."""
    return bool(state.stack) and state.stack[-1].tag in ("card", "use", "first", "ransom", "muster")


def _pieces(state: KingdomState) -> Iterator[str]:
    content = state.content
    placed = [(side, space, force) for side, space, _, force in all_stacks(state)]
    if state.march is not None:
        placed.append((state.march.side, state.march.space, state.march.force))
    forces = [*(force for _, _, force in placed), *state.pools.values()]
    forces += [Force(units=units) for units in state.eliminated.values()]

    units = Counter(face(unit).power for force in forces for unit in force.units)
    if units != Counter(state.roster):
        yield f"units are conserved: found {dict(units)}, enrolled {dict(state.roster)}"
    leaders = Counter([*(each for force in forces for each in force.leaders), *state.prisoners, *state.fallen])
    leaders.update(state.offstage)
    if leaders != Counter(content.leaders.keys()):
        yield f"leaders are conserved: {[id for id in {*content.leaders, *leaders} if leaders[id] != 1]}"
    for force in forces:
        if force != Force(tuple(sorted(force.leaders, key=content.rank.__getitem__)), tuple(sorted(force.units))):
            yield f"a force keeps its pieces in order: {force}"
    for side, space, force in placed:
        if space not in content.board.spaces:
            yield f"pieces stand on the board: {space}"
        for power in powers_in(state, force) - state.divided:
            if state.alignment[power] != side:
                yield f"pieces serve their power's side: {power} is with the {side} at {space}"


def _cards(state: KingdomState) -> Iterator[str]:
    held = [card for hand in state.hands.values() for card in hand]
    if sorted([*held, *state.deck, *state.discards, *state.removed, *state.aside]) != sorted(state.content.cards):
        yield "cards are conserved"
    if state.unrevealed is not None and state.unrevealed.card not in state.hands.get(state.active or "", ()):
        yield "a card that is not yet revealed is in its player's hand"
    stacked = [card for cards in state.stacked.values() for card in cards]
    if len({*stacked}.intersection(state.deck)) < len(stacked):
        yield "a card that is to be drawn next is in the deck"
    if not state.seen.issubset(held):
        yield "a card that has been seen in a hand is still in one"


def _score(state: KingdomState) -> Iterator[str]:
    for side, halves in state.half_vp.items():
        due = state.vp_base[side] + 2 * victory.map_vp(state, side) + sum(state.awards.get(side, {}).values())
        if halves != due and state.result is None:
            yield f"VP are the printed start, the map's changes and awards: {side} has {halves / 2}, not {due / 2}"


def _strongholds(state: KingdomState) -> Iterator[str]:
    content = state.content
    standing = state.owner.keys()
    if standing != state.holder.keys() or not {*content.cities} <= standing <= content.worth.keys():
        yield "every city stands, and a castle only where the set-up or a card puts one"
        return
    for space in (state.low | state.sieges.keys()) - standing:
        yield f"a garrison or a siege is of a stronghold: {space}"
        return
    for space, holder in state.holder.items():
        if space not in state.shared and holder != state.alignment[state.owner[space]]:
            yield f"a stronghold is friendly to its owner's side: {space}"
    for space, force in state.inside.items():
        if state.holder.get(space) in (None, BOTH):
            yield f"pieces inside have walls of their own side: {space}"
        if space in content.castles and len(force.units) > content.house.castle_shelter:
            yield f"a castle shelters only so many: {space}"
    for space, siege in state.sieges.items():
        if siege.resistance < 0 or state.holder[space] != ENEMY[siege.besieger]:
            yield f"a siege is of an enemy stronghold, at a resistance of 0 or more: {space}"


def standoffs(state: KingdomState) -> Iterator[str]:
    """What must also be true when no march, battle or event is part-way through."""
    for space, force in state.forces[CHRISTIAN].items():
        other = outside(state, MUSLIM, space)
        if other and (force.units or other.units):
            yield f"opposing forces are not both outside the walls: {space}"
    for space in state.inside:
        if not has_units(state, ENEMY[state.holder[space]], space):
            yield f"pieces are inside only with an enemy at the walls: {space}"
    for space, siege in state.sieges.items():
        if not has_units(state, siege.besieger, space):
            yield f"a siege has besiegers: {space}"
    for space in state.low - state.content.castles - state.sieges.keys():
        yield f"a city's garrison is full when it is not besieged: {space}"
