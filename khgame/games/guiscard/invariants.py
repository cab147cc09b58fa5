"""The invariants of a position. Each fault is worded as the rule that it breaks."""

from collections.abc import Iterator

from khgame.games.guiscard.content.terms import COMMANDER, HIGHEST, MOST_CONVOYS, MOST_LOADS, MOST_MEN, NOBODY, SIDES
from khgame.games.guiscard.rules import places
from khgame.games.guiscard.rules.fight.judging import ROUNDS
from khgame.games.guiscard.state import SET_UP, Fight, GuiscardState


def faults(state: GuiscardState) -> Iterator[str]:
    content, fight = state.content, state.fight
    men = [
        *(man for group in state.groups for man in group.men),
        *(man for arrival in state.due for man in arrival.men),
        *(captive.man for captive in state.captives),
        *(fighter.man for fighter in (fight.fighters if fight else ())),
    ]
    seats = {each.seat for each in state.groups} | {
        seat for each in state.captives for seat in (each.seat, each.captor)
    }
    owners = {seat for each in state.places.values() for seat in (each.owner, each.besieger)} | set(
        fight.seats if fight else ()
    )
    campaign = content.scenario.campaign is not None
    if not (
        all(man.troop in content.charts.troops for man in men)
        and seats | owners - {NOBODY} <= set(content.seats)
        and state.places.keys() == (content.country.places.keys() if campaign else set())
        and state.purses.keys() == set(content.seats * campaign)
        and (fight.sheet in content.scenario.sheets if fight else campaign)
    ):
        yield "the troops, seats, places and sheets are the scenario's own"
        return
    if not all(0 <= man.prestige <= HIGHEST and bool(man.prestige) == (man.troop == COMMANDER) for man in men):
        yield "a commander, and nobody else, has a prestige of 1 to 10"
    if campaign:
        yield from _campaign(state)
    if fight:
        yield from _fight(state, fight)


def _campaign(state: GuiscardState) -> Iterator[str]:
    content, country = state.content, state.content.country
    if not 1 <= state.turn <= content.campaign.turns:
        yield "the turn is on its track"
    if min(state.purses.values()) < 0:
        yield "no seat is in debt"
    numbers = [each.number for each in state.groups]
    if numbers != sorted(set(numbers)) or max(numbers, default=0) > state.numbered:
        yield "each group has its own number"
    for group in state.groups:
        if len(group.men) > MOST_MEN or not 0 <= group.loads <= MOST_LOADS or not (group.men or group.loads):
            yield f"a group has up to 30 men and 6 loads, and a convoy has a load: {group.name}"
        if group.men != content.ranked(group.men):
            yield f"a group's men are in order: {group.name}"
        if country.ground.get(group.hex, "sea") == "sea":
            yield f"a group is on land: {group.name}"
    if any(sum(each.seat == seat and not each.men for each in state.groups) > MOST_CONVOYS for seat in content.seats):
        yield "a seat has at most 3 convoys"
    for id, holding in state.places.items():
        if not 1 <= holding.level <= HIGHEST or holding.works < 0 or (holding.works and not holding.besieger):
            yield f"a place has a level of 1 to 10, and works only if it is besieged: {id}"
        elif holding.besieger and not (country.places[id].walled and holding.besieger != holding.owner):
            yield f"only a foreign walled place is besieged: {id}"
    in_the_open = {(each.hex, each.seat) for each in state.groups if each.men and not places.inside(state, each)}
    if state.meeting is None and len(dict(in_the_open)) < len(in_the_open):
        yield "two seats' groups share a hex only if one is inside its walls"


def _fight(state: GuiscardState, fight: Fight) -> Iterator[str]:
    if not (all(1 <= len(fight.side(side)) <= MOST_MEN for side in SIDES) and SET_UP <= fight.turn < 2 * ROUNDS):
        yield "a fight has 1 to 30 men a side, and at most 10 rounds"
        return
    terrain, hexes = state.ground.terrain, [each.hex for each in fight.fighters if each.hex]
    if len(set(hexes)) < len(hexes) or fight.at != {each.hex: at for at, each in enumerate(fight.fighters) if each.hex}:
        yield "a hex holds one man"
    if not all(hex in terrain and terrain[hex].cost for hex in hexes):
        yield "a man stands on ground that can be entered"
    for each in fight.fighters:
        if bool(each.hex) == each.dead and (each.dead or fight.turn != SET_UP):
            yield "the living are on the field, and the dead are not"
        if each.mounted and (each.rises or state.ground.walled or not state.content.rides(each.man)):
            yield "only a standing rider on an open sheet has a horse"
