"""The first step of a turn: food, desertion and healing."""

from khgame.engine.frozen import evolve, frozen
from khgame.engine.wording import plural
from khgame.games.guiscard import words
from khgame.games.guiscard.entries import HURT, Noted
from khgame.games.guiscard.rules import places
from khgame.games.guiscard.rules.steps import Automatic
from khgame.games.guiscard.state import Group, GuiscardState
from khgame.hexes.grid import Hex

MEN_TO_A_LOAD, _DESERTS = 10, 10
#: The highest rolls that heal: anywhere, at one's own place, and at a priory.
_HEALS, _HEALS_AT_HOME, _ALWAYS = 3, 6, 10


def eats_free(state: GuiscardState, seat: str, hex: Hex, turn: int) -> bool:
    if (place := state.content.country.place_at.get(hex)) is None:
        return False
    holding = state.places[place]
    if holding.owner == seat:
        return not holding.besieger or state.content.scenario.places[place].harbour
    return holding.truces.get(seat, 0) >= turn


def needs(state: GuiscardState, seat: str, hex: Hex, turn: int) -> int:
    """The loads that a seat's men in a hex must spend in a turn."""
    men = sum([len(group.men) for group in state.groups_at(hex, seat)])
    return 0 if eats_free(state, seat, hex, turn) else men // MEN_TO_A_LOAD


def will_hunger(state: GuiscardState, group: Group) -> bool:
    """Next turn, if all stay as they are."""
    loads = sum(each.loads for each in state.groups_at(group.hex, group.seat))
    return bool(group.men) and loads < needs(state, group.seat, group.hex, state.turn + 1)


def _feed(state: GuiscardState, seat: str, hex: Hex) -> None:
    wanted, groups = needs(state, seat, hex, state.turn), state.groups_at(hex, seat)
    hungry, where = sum(group.loads for group in groups) < wanted, state.content.hex_name(hex)
    if wanted and not hungry:
        state.record(Noted(seat, "ate", f"The men at {where} eat {plural(wanted, 'load')}", hex, 0))
    for group in sorted(groups, key=lambda each: bool(each.men)):
        eaten = min(wanted, group.loads)
        wanted -= eaten
        if eaten or group.hungry or hungry:
            state.change(group.number, loads=group.loads - eaten, hungry=hungry and bool(group.men))
    for group in state.groups_at(hex, seat) if hungry else ():
        dice = [0 if man.prestige else state.die() for man in group.men]
        gone = [man for man, die in zip(group.men, dice, strict=True) if die == _DESERTS]
        state.change(group.number, men=[man for man, die in zip(group.men, dice, strict=True) if die != _DESERTS])
        text = f"{group.name} goes hungry at {where}: {words.make_up(state.content, gone) or 'nobody'} deserts"
        state.record(
            Noted(seat, "hunger", text, hex, HURT, (f"Rolled {' '.join(map(str, filter(None, dice)))}; 10 deserts",))
        )


def _heal(state: GuiscardState, group: Group) -> None:
    place = state.content.country.place_at.get(group.hex)
    priory = place and state.content.scenario.places[place].kind == "priory"
    most = _ALWAYS if priory else _HEALS_AT_HOME if places.own_place(state, group.seat, group.hex) else _HEALS
    dice = [man.wounded and (1 if priory else state.die()) for man in group.men]
    if healed := sum(0 < die <= most for die in dice):
        men = [evolve(man, wounded=die > most) for man, die in zip(group.men, dice, strict=True)]
        state.change(group.number, men=men)
        details = () if priory else (f"Rolled {' '.join(map(str, filter(None, dice)))}; up to {most} heals",)
        state.record(Noted(group.seat, "healed", f"{group.name}: {words.men(healed)} healed", group.hex, 0, details))


@frozen
class Supply(Automatic):
    tag = "supply"

    def run(self, state: GuiscardState) -> None:
        for seat in state.content.seats:
            for hex in dict.fromkeys(group.hex for group in state.groups if group.seat == seat):
                _feed(state, seat, hex)
            for group in state.groups:
                if group.seat == seat and not group.hungry and any(man.wounded for man in group.men):
                    _heal(state, group)
        places.lift_sieges(state)
