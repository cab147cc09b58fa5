"""Warnings about a scenario that is valid, but unlikely to be what its author meant."""

from collections.abc import Iterator, Sequence
from math import inf

from khgame.games.kingdom.content.bundle import Content
from khgame.games.kingdom.content.cards import Condition
from khgame.games.kingdom.content.terms import ENEMY, PLAYER_CHOICE, SIDES
from khgame.games.kingdom.events.conditions import (
    AllOf,
    Captive,
    Commander,
    Dead,
    Ground,
    Happened,
    Holds,
    Joined,
    NoneOf,
    Role,
    Troops,
    Turn,
    Vp,
)
from khgame.games.kingdom.events.politics import Award
from khgame.games.kingdom.events.recruits import Reinforce
from khgame.games.kingdom.files.positions import lay_out
from khgame.games.kingdom.rules import victory
from khgame.games.kingdom.rules.setup import set_up
from khgame.games.kingdom.rules.stacks import closed_to, stacks
from khgame.games.kingdom.special.card_rules import OfferedCard, TimedEvent
from khgame.games.kingdom.special.civil_war import CivilWar
from khgame.games.kingdom.special.limits import KeepOut
from khgame.games.kingdom.special.scoring import Alliance, CastlePrizes
from khgame.games.kingdom.special.setup_choices import FreePlacement
from khgame.games.kingdom.state import KingdomState
from khgame.games.kingdom.words import force_text, place_list


def warnings(content: Content) -> Iterator[str]:
    """Each starts with the path of what it is about."""
    state = set_up(content, "")
    if content.scenario.position is not None:
        lay_out(state, content.scenario.position)
    yield from _unreachable_victories(state)
    yield from _unplayable_cards(state)
    yield from _cut_off_armies(state)
    yield from _unused_settings(content)
    yield from _homeless_reinforcements(state)


def _most_vp(state: KingdomState, side: str) -> float:
    """With every stronghold on the map, and every award."""
    content = state.content
    most = state.half_vp[side] / 2 + sum(content.worth.values()) - victory.map_vp(state, side)
    for rule in content.special:
        if isinstance(rule, CastlePrizes) and rule.side == side:
            most += len(content.castles) / 2
        elif isinstance(rule, Alliance | CivilWar):
            most += rule.vp
    for card in content.cards.values():
        parts = (part for effect in card.effects for part in effect.parts())
        if card.by_hand:
            return inf
        gain = sum(max(part.vp, 0) for part in parts if isinstance(part, Award) and card.side in (None, side))
        most += gain * (1 if card.once else content.scenario.turns)
    return most


def _contradiction(content: Content, needs: Sequence[Condition]) -> str | None:
    """Why they cannot all hold at once, where that can be seen from them alone."""
    denied = [each for need in needs if isinstance(need, NoneOf) for each in need.of]
    for need in needs:
        if need in denied:
            return f"it asks both that {need.text(content)}, and the opposite"
        if isinstance(need, Dead) and Captive(need.leader) in needs:
            return f"{content.leaders[need.leader].name} cannot be both dead and a prisoner"
    return None


def _allows_turn(need: Condition, turn: int) -> bool:
    if isinstance(need, NoneOf):
        return not any(isinstance(each, Turn) and each.allows(turn) for each in need.of)
    if isinstance(need, Joined):
        return sum(_allows_turn(each, turn) for each in need.of) >= need.bounds[0]
    return not isinstance(need, Turn) or need.allows(turn)


def _why_never(state: KingdomState, need: Condition) -> str | None:
    content = state.content
    if isinstance(need, Vp) and need.at_least:
        if need.side not in state.half_vp:
            return f"the {need.side.title()} player keeps no VP track: add him to `vp`"
        if need.at_most is not None and need.at_most < need.at_least:
            return "`at_most` is under `at_least`: swap them"
        if need.at_least > (most := _most_vp(state, need.side)):
            return f"the {need.side.title()} player can have at most {most:g} VP: lower `at_least`"
    if isinstance(need, Holds):
        open = [space for space in need.spaces if space not in content.worth]
        if len(need.spaces) - len(open) < need.wanted:
            return f"{content.place(open[0])} is not a stronghold: list it in a power's `castles`"
    if isinstance(need, Turn) and need.at_least > content.scenario.turns:
        return f"the game ends after turn {content.scenario.turns}"
    if isinstance(need, Happened) and need.yes:
        fired = (rule.card for rule in content.special if isinstance(rule, TimedEvent | OfferedCard))
        if not (content.cards[need.card].once or need.card in fired):
            return f"{content.cards[need.card].name} never leaves the deck: give it `once = true`"
    if isinstance(need, AllOf) and (why := _contradiction(content, need.of)):
        return why
    if isinstance(need, Joined):
        whys = [why for each in need.of if (why := _why_never(state, each))]
        return whys[0] if len(need.of) - len(whys) < need.bounds[0] else None
    return None


def _out_of_its_time(need: Condition, timing: str) -> bool:
    """Whether it asks about a battle or a march, where there is none."""
    if isinstance(need, Joined):
        return sum(not _out_of_its_time(each, timing) for each in need.of) < need.bounds[0]
    if isinstance(need, Role):
        return timing != "battle"
    return isinstance(need, Commander | Troops | Ground) and timing == "action"


def _unplayable_cards(state: KingdomState) -> Iterator[str]:
    content = state.content
    for id, card in content.cards.items():
        for number, need in enumerate(card.needs, 1):
            path = f"card.{id}.needs[{number}]: {card.name!r} can never take effect"
            if _out_of_its_time(need, card.timing):
                yield f'{path}, since it asks about a battle: give it `timing = "battle"`'
            elif why := _why_never(state, need):
                yield f"{path}, since {why}"
            for rule in content.special:
                if isinstance(rule, TimedEvent) and rule.card == id and rule.turn and not _allows_turn(need, rule.turn):
                    yield f"{path}, since its timed event falls on turn {rule.turn}"
        if why := _contradiction(content, card.needs):
            yield f"card.{id}: {card.name!r} can never take effect, since {why}"


def _unreachable_victories(state: KingdomState) -> Iterator[str]:
    scenario = state.content.scenario
    for number, each in enumerate(scenario.victory, 1):
        for index, need in enumerate(each.needs, 1):
            why = _why_never(state, need)
            if not each.at_once and not _allows_turn(need, scenario.turns):
                why = why or "it is judged only after the last turn: give it `at_once = true`"
            if _out_of_its_time(need, "action"):
                why = "it asks about a battle, and none is being fought when a game is judged"
            if why:
                yield f"victory[{number}].needs[{index}]: {each.name!r} cannot be reached, since {why}"
        if why := _contradiction(state.content, each.needs):
            yield f"victory[{number}]: {each.name!r} cannot be reached, since {why}"
        if each.at_once and victory.is_met(state, each):
            yield f"victory[{number}]: {each.name!r} wins at once, and is met before play begins"
    for side in SIDES:
        if all(each.winner != side for each in scenario.victory):
            yield f'victory: the {side.title()} player cannot win: add a [[victory]] with winner = "{side}"'


def _reach(state: KingdomState, side: str, start: str, closed: frozenset[str], sails: bool) -> set[str]:
    board, roads = state.content.board, state.content.roads[side]
    reached, frontier = {start}, [start]
    while frontier:
        space = frontier.pop()
        by_sea = [port for port in board.ports if not board.spaces[port].box] if sails and space in board.ports else []
        onward = {*roads[space], *by_sea} - reached - closed
        reached |= onward
        frontier += onward
    return reached


def _cut_off_armies(state: KingdomState) -> Iterator[str]:
    content = state.content
    # Other bans lapse in the course of a game.
    lasting = {rule.text(content).rstrip(".") for rule in content.special if isinstance(rule, KeepOut)}
    state.bans = tuple(ban for ban in state.bans if ban.reason in lasting)
    for side in SIDES:
        aims = {space for space, holder in state.holder.items() if holder == ENEMY[side]}
        aims |= state.forces[ENEMY[side]].keys()
        for space, _, force in stacks(state, side):
            if not force.leaders or not aims:
                continue
            power = content.leaders[force.leaders[0]].power
            sails = not any(rule.forbids_sailing(side, power, False) for rule in content.hooks["forbids_sailing"])
            if aims.isdisjoint(_reach(state, side, space, closed_to(state, force), sails)):
                path = "position" if content.scenario.position else f"powers.{power}.leaders.{force.leaders[0]}"
                army = f"{force_text(content, force)} at {content.place(space)}"
                yield f"{path}: {army} is cut off from every enemy, by land and sea: move him, or add a link"


def _homeless_reinforcements(state: KingdomState) -> Iterator[str]:
    content = state.content
    for rule in content.scenario.special:
        if not isinstance(rule, TimedEvent):
            continue
        for number, effect in enumerate(content.cards[rule.card].effects, 1):
            named = [part.spaces for part in effect.parts() if isinstance(part, Reinforce) and part.spaces]
            for spaces in named:
                side = rule.player(content)
                if all(state.holder.get(space) != side for space in spaces):
                    yield (
                        f"card.{rule.card}.effects[{number}]: nobody arrives unless the {side.title()} player"
                        f" has by then a stronghold at {place_list(content, spaces, 'or')}, as he has not at the start"
                    )


def _unused_settings(content: Content) -> Iterator[str]:
    scenario = content.scenario
    placed = {rule.power for rule in scenario.special if isinstance(rule, FreePlacement)}
    for id, power in content.powers.items():
        if id not in placed and any(entry.space == PLAYER_CHOICE for entry in power.units):
            yield f'powers.{id}.units: nobody places its "player-choice" units: add a free-placement rule'
    for space, vp in scenario.worth.items():
        if vp and space not in content.worth:
            yield f"worth.{space}: only a stronghold scores: list it in a power's `castles`"
    for number, rule in enumerate(scenario.special, 1):
        if getattr(rule, "turn", None) in range(scenario.turns + 1, 100):
            yield f"special[{number}].turn: the game ends after turn {scenario.turns}, so this rule never acts"
