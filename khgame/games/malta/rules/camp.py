"""The Muslim's Redeployment Pulse: siting the guns, the return to camp, rebuilding and disease."""

from collections import Counter
from collections.abc import Iterable, Sequence
from functools import lru_cache

from khgame.engine.frozen import frozen
from khgame.engine.steps import Caption, argument
from khgame.games.malta.content.harbour import Harbour
from khgame.games.malta.content.terms import MUSLIM
from khgame.games.malta.entries import Noted, Sickened
from khgame.games.malta.rules.losses import LoseSteps
from khgame.games.malta.rules.steps import DONE, Automatic, Pulse, Question, SendUnit
from khgame.games.malta.rules.zones import enemy_zone
from khgame.games.malta.state import MaltaState
from khgame.hexes.grid import Hex


def return_to_camp(state: MaltaState) -> None:
    """It comes before the guns move, since troops that are about to leave do not count against them."""
    guns = state.content.guns
    state.camp = state.ranked([*state.camp, *(id for (id,) in state.muslims.values() if id not in guns)])
    state.muslims = {hex: stack for hex, stack in state.muslims.items() if stack[0] in guns}
    state.boats = frozenset()


@lru_cache(maxsize=32)
def _joined_to_edge(harbour: Harbour, barred: frozenset[Hex]) -> frozenset[Hex]:
    open = harbour.land - barred
    found, ring = set[Hex](), set(filter(harbour.grid.on_edge, open))
    while ring:
        found |= ring
        ring = harbour.zone_of(ring) & open - found
    return frozenset(found)


def gun_sites(state: MaltaState) -> frozenset[Hex]:
    """Where a gun may go."""
    harbour, defences = state.content.harbour, state.defences
    barred = (frozenset(harbour.inside) - defences.muslim).union(
        enemy_zone(state, MUSLIM), state.obstacles, state.christians
    )
    return (_joined_to_edge(harbour, barred) | state.trenches | defences.muslim).difference(
        state.muslims, state.christians
    )


@frozen
class SiteGun(SendUnit):
    tag = "site-gun"
    topic = "Guns and camps"
    how = "site"

    def destinations(self, state: MaltaState) -> Iterable[Hex]:
        return gun_sites(state)

    def send(self, state: MaltaState, hex: Hex) -> None:
        state.disordered |= {self.unit}
        SendUnit.send(self, state, hex)


@frozen
class SiteGuns(Pulse):
    tag = "site-guns"
    topic = "Guns and camps"
    send = SiteGun

    def units(self, state: MaltaState) -> list[str]:
        ready = state.content.guns - state.acted
        sited = [id for _, (id,) in sorted(state.muslims.items()) if id in ready]
        return [*state.distinct([id for id in state.camp if id in ready]), *sited]

    def prompt(self, state: MaltaState) -> str:
        return "A gun that is moved cannot fire until next week."


@frozen
class Rebuild(Question):
    tag = "rebuild"
    topic = "Guns and camps"
    batched = True

    def options(self, state: MaltaState) -> Sequence[str]:
        pieces = state.content.pieces
        halves = Counter([pieces[id].kind for id in state.troops(state.camp) if id in state.reduced])
        return [*["rebuild:" + kind for kind, count in halves.items() if count > 1], DONE]

    def answer(self, state: MaltaState, choice: str) -> None:
        if choice != DONE:
            pieces = state.content.pieces
            kept, *_, gone = (id for id in state.camp if id in state.reduced and pieces[id].kind == argument(choice))
            state.reduced -= {kept}
            state.remove(gone, None)
            state.record(Noted(MUSLIM, f"{state.content.unit_name(kept)}: two reduced units become one", weight=0))
            state.push(self)

    def suggest(self, state: MaltaState, options: Sequence[str]) -> str:
        return options[0]

    def prompt(self, state: MaltaState) -> str:
        return "Two reduced units of a type may become one full unit."

    def caption(self, state: MaltaState, option: str) -> Caption:
        if option == DONE:
            return Caption("Rebuild no more")
        return Caption(f"Rebuild {state.content.scenario.types[argument(option)].name}")


@frozen
class Disease(Automatic):
    tag = "disease"

    def run(self, state: MaltaState) -> None:
        disease = state.content.charts.disease
        if state.week >= disease.first:
            die = state.die("disease")
            steps = disease.toll(state.week, die)
            state.record(Sickened(die, disease.modifier(state.week), steps))
            if steps:
                state.push(LoseSteps(MUSLIM, None, steps, "disease"))
