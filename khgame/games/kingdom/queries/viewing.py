"""Building a seat's view of a state, and redealing the cards that it cannot see."""

from collections.abc import Mapping
from functools import lru_cache
from operator import attrgetter

from khgame.games.kingdom.content.terms import ENEMY, NEUTRAL, SIDES
from khgame.games.kingdom.events.by_hand import Agree, Proposal
from khgame.games.kingdom.events.lasting import bonus_text
from khgame.games.kingdom.pieces import NOBODY, together
from khgame.games.kingdom.rules import victory
from khgame.games.kingdom.rules.actions import END_ACTION, CardPlay, card_play
from khgame.games.kingdom.rules.forage import forage_value
from khgame.games.kingdom.rules.gather import stack_shown, units_shown
from khgame.games.kingdom.rules.movement import movement_left
from khgame.games.kingdom.rules.resistance import resistance, resistance_parts
from khgame.games.kingdom.rules.stacks import all_stacks
from khgame.games.kingdom.state import Bonus, KingdomState
from khgame.games.kingdom.view import Marching, PositionView, PowerStanding, SiegeWorks, Stack, Stronghold


def position(state: KingdomState, seat: str | None) -> PositionView:
    step = state.stack[-1] if state.stack else None
    if isinstance(step, Proposal) and (seat == step.seat or isinstance(step, Agree)):
        state = step.outcome(state)
    content, march = state.content, state.march
    statuses = (rule.status(state) for rule in content.hooks["status"])
    return PositionView(
        scenario=content.scenario.id,
        year=state.year,
        turn=max(state.turn, 1),
        round=state.round,
        phase=state.phase,
        first=state.first,
        active=state.active,
        vp={side: _vp(state.half_vp[side]) if side in state.half_vp else None for side in SIDES},
        vp_sources={side: _vp_sources(state, side) for side in SIDES},
        outlook=victory.outlook(state)[1],
        advantage=state.advantage,
        hand=state.hands[seat] if seat else (),
        hand_sizes={side: len(state.hands[side]) for side in SIDES},
        seen=tuple(card for card in state.hands[ENEMY[seat]] if card in state.seen) if seat else (),
        deck_size=len(state.deck),
        discards=state.discards,
        removed=state.removed,
        set_aside=state.aside,
        played=state.played,
        in_effect=(*(bonus_text(content, bonus) for bonus in _known_bonuses(state, seat)), *filter(None, statuses)),
        powers={power: _standing(state, power) for power in content.powers},
        provinces=dict(sorted(state.control.items())),
        strongholds=_strongholds(state),
        stacks=_stacks(state),
        prisoners=state.prisoners,
        fallen=state.fallen,
        march=None
        if march is None
        else Marching(
            march.side,
            march.leader,
            march.space,
            march.came_from,
            movement_left(state, march),
            forage_value(state, march),
        ),
        battle=state.battle.space if state.battle else None,
        choosing=state.unrevealed.card if state.unrevealed and seat == state.active else None,
    )


def _known_bonuses(state: KingdomState, seat: str | None) -> tuple[Bonus, ...]:
    hidden = state.unrevealed
    return state.bonuses if hidden is None or seat == state.active else state.bonuses[: hidden.bonuses]


def _vp(halves: int) -> float:
    return halves / 2 if halves % 2 else halves // 2


def _vp_sources(state: KingdomState, side: str) -> tuple[tuple[str, float], ...]:
    content = state.content
    sources: list[tuple[str, float]] = [
        (content.place(space), worth) for space, worth in content.worth.items() if state.scorer.get(space) == side
    ]
    sources += [(name.capitalize(), _vp(halves)) for name, halves in sorted(state.awards.get(side, {}).items())]
    if state.vp_base.get(side):
        sources.append(("To match the printed start", _vp(state.vp_base[side])))
    return tuple(sorted(sources, key=lambda source: -source[1]))


def _standing(state: KingdomState, power: str) -> PowerStanding:
    alignment = state.alignment[power]
    return PowerStanding(
        alignment,
        in_play=not state.content.powers[power].later or state.roster[power] > 0,
        force_pool=stack_shown(alignment, state.pools.get(power, NOBODY)),
        eliminated=units_shown(state.eliminated.get(power, ())),
        courted_by=tuple(side for side in SIDES if f"{side}:{power}" in state.courted),
        barred=tuple(side for side in SIDES if f"{side}:{power}" in state.barred),
    )


#: Few strongholds change between two views, and a screen sees at once that the same record needs no drawing.
_shared_stronghold = lru_cache(maxsize=2048)(Stronghold)


_bearing_on_strongholds = attrgetter("content", "forces", "inside", "owner", "holder", "low", "sieges", "scorer")
_latest: tuple[object, dict[str, Stronghold]] = None, {}


def _strongholds(state: KingdomState) -> Mapping[str, Stronghold]:
    """They are the same for every seat, and after most choices."""
    global _latest
    facts, known = _bearing_on_strongholds(state), _latest
    if known[0] != facts:
        standing = filter(state.owner.__contains__, state.content.strongholds)
        known = _latest = facts, {space: _stronghold(state, space) for space in standing}
    return {**known[1]}


def _stronghold(state: KingdomState, space: str) -> Stronghold:
    siege = state.sieges.get(space)
    parts = (("under siege", siege.resistance),) if siege else resistance_parts(state, space)
    return _shared_stronghold(
        city=space not in state.content.castles,
        owner=state.owner[space],
        side=state.holder[space],
        low=space in state.low,
        vp=state.content.worth[space],
        scored_by=state.scorer.get(space),
        resistance=resistance(state, space, parts),
        resistance_parts=parts,
        siege=SiegeWorks(siege.besieger, siege.blockade, siege.tower) if siege else None,
    )


def _stacks(state: KingdomState) -> dict[str, tuple[Stack, ...]]:
    shown = [(space, stack_shown(side, force, inside)) for side, space, inside, force in all_stacks(state)]
    if (march := state.march) is not None:
        shown.append((march.space, stack_shown(march.side, march.force, march.inside, marching=True)))
    by_space: dict[str, tuple[Stack, ...]] = {}
    for space, stack in sorted(shown, key=lambda pair: (pair[0], pair[1].side == NEUTRAL)):
        by_space[space] = (*by_space.get(space, ()), stack)
    return by_space


def has_secrets(state: KingdomState, seat: str | None) -> bool:
    hidden = [side for side in SIDES if side != seat and set(state.hands[side]) - (state.seen if seat else set())]
    return len(hidden) + bool(state.deck) > 1


def redeal(state: KingdomState, seat: str | None) -> None:
    """Deal the hands that `seat` cannot see afresh from all the cards that it cannot place."""
    if seat is None:
        state.seen = frozenset()
    others = [side for side in SIDES if side != seat]
    unknown = sorted([*state.deck, *(card for side in others for card in state.hands[side] if card not in state.seen)])
    hands = dict(state.hands)
    for side in others:
        known = [card for card in hands[side] if card in state.seen]
        dealt = [unknown.pop(state.pick(len(unknown))) for _ in range(len(hands[side]) - len(known))]
        hands[side] = together(known, dealt)
    state.hands, state.deck, state.stacked = hands, tuple(unknown), {}
    # A card that has been picked but not yet played is a secret too, and so is having picked one.
    if state.unrevealed is not None and state.active is not None and state.active != seat:
        state.bonuses, state.unrevealed = _known_bonuses(state, seat), None
        # A game that was resigned meanwhile has no stack.
        if END_ACTION in state.stack:
            del state.stack[state.stack.index(END_ACTION) + 1 :]
            state.push(card_play(state, state.active))
    elif state.stack and isinstance(step := state.stack[-1], CardPlay) and step.seat != seat:
        state.stack[-1] = card_play(state, step.seat)
