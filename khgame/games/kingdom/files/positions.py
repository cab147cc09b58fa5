"""Converting between a state at the start of a year and a scenario's `position` table."""

from collections.abc import Iterable, Mapping
from typing import Any

from attrs import asdict

from khgame.engine.errors import DataError
from khgame.engine.log import newest
from khgame.games.kingdom import invariants
from khgame.games.kingdom.content.bundle import Content, stand_in
from khgame.games.kingdom.content.position import ArmySetup, BanSetup, Memory, Position, SiegeSetup, UnitGroup
from khgame.games.kingdom.content.terms import NEUTRAL, SIDES, Side
from khgame.games.kingdom.entries import CardPlayed, Noted, RoundBegan, YearBegan
from khgame.games.kingdom.files.checks import MOST_UNITS
from khgame.games.kingdom.pieces import Force, counted, face, make_unit, together
from khgame.games.kingdom.rules import victory
from khgame.games.kingdom.rules.setup import set_up
from khgame.games.kingdom.rules.stacks import all_stacks, eliminate, enrol, put, to_pool
from khgame.games.kingdom.rules.year import Deal, EndYear, Round
from khgame.games.kingdom.state import Ban, KingdomState, Siege

_SETS = ("dormant", "fixed_garrisons", "shared", "unscored", "divided", "unscored_powers", "barred", "marks")


def _is_first_card_of_year(state: KingdomState) -> bool:
    if state.round != 1 or not state.stack or state.stack[-1].tag != "card":
        return False
    entries = reversed(newest(state.log, state.logged))
    return isinstance(next(each for each in entries if isinstance(each, RoundBegan | CardPlayed)), RoundBegan)


def _troops(units: Iterable[str]) -> tuple[UnitGroup, ...]:
    shown = ((face(unit), count) for unit, count in counted(units))
    return tuple(UnitGroup(each.power, each.type, count, each.is_reduced) for each, count in shown)


def _named(content: Content, leaders: Iterable[str]) -> tuple[tuple[str, ...], tuple[str, ...]]:
    """The leaders who have names, and the powers of those who are stand-ins."""
    powers = {leader: content.leaders[leader].power for leader in leaders}
    named = tuple(leader for leader, power in powers.items() if leader != stand_in(power))
    return named, tuple(power for leader, power in powers.items() if leader not in named)


def _changed(now: Mapping[str, str], then: Mapping[str, str]) -> dict[str, Any]:
    return {key: value for key, value in sorted(now.items()) if then.get(key) != value}


def position_of(state: KingdomState) -> Position:
    if not _is_first_card_of_year(state):
        raise DataError("A scenario starts with a year's first card. Go back to one, or play on to the next.")
    if state.bonuses:
        raise DataError("An event's modifier or ban is in force, which a position cannot hold. Choose another year.")
    content: Content = state.content
    # A record's sides are literals, where the state's are plain text.
    untyped: Any = state
    armies = []
    for side, space, inside, force in all_stacks(state):
        named, stand_ins = _named(content, force.leaders)
        armies.append(ArmySetup(space, side, named, _troops(force.units), stand_ins, inside))  # type: ignore[arg-type]
    pools = [force for _, force in sorted(state.pools.items())]
    pooled, pooled_stand_ins = _named(content, (leader for force in pools for leader in force.leaders))
    prisoners, captive_stand_ins = _named(content, state.prisoners)
    # A card that a special rule has handed out is not in the deck to be dealt again.
    given = set_up(content, state.key).aside
    hands: dict[Side, tuple[str, ...]] = {
        side: tuple(card for card in untyped.hands[side] if card in given) for side in SIDES
    }
    sets: dict[str, Any] = {name: tuple(sorted(getattr(state, name))) for name in _SETS}
    memory = Memory(
        bans=tuple(
            BanSetup(ban.reason, tuple(sorted(ban.powers)), tuple(sorted(ban.spaces)), ban.while_neutral)
            for ban in state.bans
        ),
        claims=state.claims,
        holder={space: untyped.holder[space] for space in sorted(state.shared) if space in state.holder},
        awards=untyped.awards,
        **sets,
    )
    return Position(
        turn=state.turn,
        first=untyped.first,
        vp={side: halves / 2 if halves % 2 else halves // 2 for side, halves in untyped.half_vp.items()},
        armies=tuple(armies),
        advantage=untyped.advantage,
        alignment=_changed(state.alignment, {id: power.alignment for id, power in content.powers.items()}),
        control=_changed(state.control, content.first_control),
        owner=_changed(state.owner, content.first_owner),
        razed=tuple(space for space in content.first_owner if space not in state.owner),
        low_garrisons=tuple(sorted(state.low)),
        sieges={space: SiegeSetup(**asdict(siege)) for space, siege in sorted(state.sieges.items())},
        pool_leaders=pooled,
        pool_stand_ins=pooled_stand_ins,
        pool_units=_troops(unit for force in pools for unit in force.units),
        eliminated=_troops(unit for units in state.eliminated.values() for unit in units),
        prisoners=prisoners,
        captive_stand_ins=captive_stand_ins,
        fallen=_named(content, state.fallen)[0],
        departed=tuple(sorted(state.departed)),
        steps_lost=untyped.steps_lost,
        hands={side: cards for side, cards in hands.items() if cards},
        discards=state.discards,
        removed=state.removed,
        aside=state.aside,
        memory=memory,
    )


def _enrolled(state: KingdomState, troops: Iterable[UnitGroup]) -> tuple[str, ...]:
    units = together(make_unit(each.power, each.type, each.reduced) for each in troops for _ in range(each.count))
    enrol(state, units)
    return units


def lay_out(state: KingdomState, position: Position) -> None:
    """Sweep the set-up off the board, and put the position in its place."""
    content, memory = state.content, position.memory
    state.turn, state.first, state.advantage = position.turn, position.first, position.advantage
    for name in _SETS:
        setattr(state, name, frozenset(getattr(memory, name)))
    state.bans = tuple(
        Ban(ban.reason, frozenset(ban.powers), frozenset(ban.spaces), ban.while_neutral) for ban in memory.bans
    )
    state.claims, state.awards = memory.claims, {str(side): won for side, won in memory.awards.items()}
    state.alignment = {**state.alignment, **position.alignment}
    state.control = {**state.control, **position.control}
    state.owner = {space: owner for space, owner in state.owner.items() if space not in position.razed}
    state.owner = {**state.owner, **position.owner}
    state.holder = {**{space: state.alignment[owner] for space, owner in state.owner.items()}, **memory.holder}
    state.low = frozenset(position.low_garrisons)
    state.sieges = {space: Siege(**asdict(siege)) for space, siege in position.sieges.items()}
    _lay_pieces(state, position)

    state.hands = {side: together(position.hands.get(side, ())) for side in SIDES}
    state.discards, state.removed, state.aside = position.discards, position.removed, position.aside
    out = {*state.discards, *state.removed, *state.aside, *(card for hand in state.hands.values() for card in hand)}
    state.deck = tuple(sorted(content.cards.keys() - out))

    victory.open_tracks(state)
    state.half_vp = {side: round(2 * position.vp.get(side, start)) for side, start in content.scenario.vp.items()}
    state.vp_base = {
        side: halves - 2 * victory.map_vp(state, side) - sum(state.awards.get(side, {}).values())
        for side, halves in state.half_vp.items()
    }
    state.record(YearBegan(state.year))
    state.record(Noted("first", state.first))
    state.stack.clear()
    state.push(Deal(), Round(1), EndYear())


def _lay_pieces(state: KingdomState, position: Position) -> None:
    content = state.content
    state.forces = {side: {} for side in (*SIDES, NEUTRAL)}
    state.inside, state.pools, state.eliminated, state.roster = {}, {}, {}, dict.fromkeys(content.powers, 0)
    state.prisoners = (*position.prisoners, *map(stand_in, position.captive_stand_ins))
    state.fallen, state.departed = position.fallen, frozenset(position.departed)
    state.steps_lost = {str(side): steps for side, steps in position.steps_lost.items()}
    placed = {*state.prisoners, *state.fallen}

    def force(leaders: Iterable[str], stand_ins: Iterable[str], troops: Iterable[UnitGroup]) -> Force:
        ranked = tuple(sorted((*leaders, *map(stand_in, stand_ins)), key=content.rank.__getitem__))
        placed.update(ranked)
        return Force(ranked, _enrolled(state, troops))

    for army in position.armies:
        put(state, army.side, army.space, force(army.leaders, army.stand_ins, army.units), army.inside)
    to_pool(state, force(position.pool_leaders, position.pool_stand_ins, position.pool_units))
    eliminate(state, _enrolled(state, position.eliminated))
    state.offstage = frozenset(content.leaders.keys() - placed)


def problems(content: Content) -> list[str]:
    """What is wrong with the position of content that is otherwise sound."""
    position = content.scenario.position
    if position is None:
        return []
    if position.turn > content.scenario.turns:
        return [f"position.turn: the scenario has only {content.scenario.turns} turns"]
    troops = (*position.pool_units, *position.eliminated, *(each for army in position.armies for each in army.units))
    if sum(each.count for each in troops) > MOST_UNITS:
        return [f"position: more than the limit of {MOST_UNITS} units"]
    walled = (*position.owner, *position.sieges, *position.low_garrisons, *position.memory.holder)
    walled += tuple(army.space for army in position.armies if army.inside)
    standing = (content.first_owner.keys() - position.razed) | (position.owner.keys() & content.castles)
    found = [f"position: {space} is not a stronghold" for space in walled if space not in standing]
    found += [f"position.razed: {space} is not a castle" for space in position.razed if space not in content.castles]
    stand_ins = (*position.pool_stand_ins, *position.captive_stand_ins)
    stand_ins += tuple(power for army in position.armies for power in army.stand_ins)
    found += [f"position: {power} has no stand-in" for power in stand_ins if stand_in(power) not in content.leaders]
    if found:
        return found
    state = set_up(content, "")
    lay_out(state, position)
    state.advance()
    return [f"position: it breaks the rule that {fault}" for fault in invariants.faults(state)]
