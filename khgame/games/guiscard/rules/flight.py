"""What becomes of each man after a refusal or a fight."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from khgame.engine.frozen import evolve
from khgame.engine.wording import listed, plural
from khgame.games.guiscard import words
from khgame.games.guiscard.content.men import Man
from khgame.games.guiscard.content.terms import DENIER, NOBODY
from khgame.games.guiscard.entries import GREAT, HURT, Noted
from khgame.games.guiscard.state import Captive, GuiscardState

#: What a common prisoner is worth to his captor; and the highest roll on which a fallen commander lives.
PRISONER, _LIVES = DENIER // 2, 8


class Survivor(NamedTuple):
    """A man of a group, as a fight or a refusal leaves him."""

    group: int
    man: Man
    wounded: bool
    mounted: bool
    #: "escapes", "prisoner" or "killed"; or "flees", if he has yet to roll.
    fate: str


def modifier(state: GuiscardState, man: Man, mounted: bool, wounded: bool) -> int:
    charts = state.content.charts
    return charts.refusal.modifier(mounted, charts.troops[man.troop].armoured, wounded)


def expected(state: GuiscardState, men: Sequence[Man]) -> dict[str, float]:
    """How many would meet each fate, if these men refused combat."""
    found = dict.fromkeys(("escapes", "prisoner", "wounded", "killed"), 0.0)
    for man in men:
        chances = state.content.charts.refusal.chances(modifier(state, man, state.content.rides(man), man.wounded))
        for fate, chance in chances.items():
            found["killed" if fate == "wounded" and man.wounded else fate] += chance
    return found


def _flee(state: GuiscardState, seat: str, survivors: Sequence[Survivor]) -> list[Survivor]:
    found, told, fates = [], [], Counter[str]()
    for each in survivors:
        if each.fate == "flees":
            die, added = state.die(), modifier(state, each.man, each.mounted, each.wounded)
            fate = state.content.charts.refusal.fate(die + added)
            fate = "killed" if fate == "wounded" and each.wounded else fate
            told.append(f"{state.content.man_name(each.man)} {die}{f'{added:+}' * bool(added)} {fate}")
            fates[fate] += 1
            each = each._replace(wounded=True, fate="escapes") if fate == "wounded" else each._replace(fate=fate)
        found.append(each)
    if told:
        names = {"escapes": "unharmed", "prisoner": "taken", "wounded": "wounded", "killed": "killed"}
        text = (
            f"{words.men(len(told))} in flight:"
            f" {listed(f'{fates[id]} {name}' for id, name in names.items() if fates[id])}"
        )
        state.record(Noted(seat, "flight", text, weight=HURT, details=("; ".join(told),)))
    return found


def settle(state: GuiscardState, seat: str, captor: str, survivors: Sequence[Survivor], lost: bool) -> None:
    """`lost` is whether the side refused or was beaten."""
    men = {each.group: list(state.group(each.group).men) for each in survivors}
    prisoners = 0
    for number, man, wounded, _, fate in _flee(state, seat, survivors):
        men[number].remove(man)
        if fate == "killed" and man.prestige:
            die = state.die()
            fate, wounded = "killed" if die > _LIVES else "prisoner" if lost else "escapes", True
            text = f"{man.name} {'is dead' if fate == 'killed' else 'has fallen, but lives'}"
            state.record(Noted(seat, "fallen", text, weight=GREAT, details=(f"Rolled {die}; up to {_LIVES} lives",)))
        if fate == "escapes":
            men[number].append(evolve(man, wounded=wounded))
        elif fate == "prisoner" and man.prestige:
            state.captives += (Captive(seat, captor, evolve(man, wounded=wounded)),) * (captor != NOBODY)
            text = f"{man.name} is taken" + ", and is never seen again" * (captor == NOBODY)
            state.record(Noted(seat, "captured", text, weight=GREAT))
        else:
            prisoners += fate == "prisoner"
    for number, left in men.items():
        state.change(number, men=left)
    if prisoners and captor != NOBODY:
        state.pay(captor, prisoners * PRISONER)
        state.record(
            Noted(
                captor, "prisoners", f"Ransom for {plural(prisoners, 'prisoner')}: {words.money(prisoners * PRISONER)}"
            )
        )
