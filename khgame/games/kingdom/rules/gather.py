"""Picking some pieces out of many: to march, sail, intercept, shelter, muster or winter."""

from collections.abc import Sequence
from functools import lru_cache

from attrs import field

from khgame.engine.frozen import COPIERS, frozen
from khgame.engine.steps import Caption, argument, verb
from khgame.games.kingdom.pieces import CAVALRY_MOVEMENT, Force, counted, face, tally, together, without
from khgame.games.kingdom.rules.steps import Question
from khgame.games.kingdom.state import KingdomState
from khgame.games.kingdom.view import Selection, Stack, Units
from khgame.games.kingdom.words import force_text, unit_list, unit_name

UNTOUCHED, SHRINKING, GROWING = range(3)


def best(units: tuple[str, ...], count: int) -> tuple[str, ...]:
    """The best `count` of these units."""
    return units if len(units) <= count else together(tally(units).ranked[:count])


def cavalry(units: tuple[str, ...]) -> tuple[str, ...]:
    return tuple([unit for unit in units if face(unit).movement >= CAVALRY_MOVEMENT])


@lru_cache(maxsize=1024)
def units_shown(units: tuple[str, ...]) -> tuple[Units, ...]:
    return tuple(
        Units(unit, face(unit).power, face(unit).text, face(unit).is_reduced, count) for unit, count in counted(units)
    )


@lru_cache(maxsize=2048)
def stack_shown(side: str, force: Force, inside: bool = False, marching: bool = False) -> Stack:
    return Stack(side, force.leaders, units_shown(force.units), tally(force.units).strength, inside, marching)


@lru_cache(maxsize=4096)
def _unit_changes(chosen: tuple[str, ...], available: tuple[str, ...]) -> tuple[list[str], list[str], list[str]]:
    """The options to drop a unit, to take one, and to change many at once."""
    offered, picked = tally(available), tally(chosen)
    takes = ["take:" + unit for unit in offered.kinds if chosen.count(unit) < available.count(unit)]
    shortcuts = ["none"] * (len(chosen) > 1) + ["cavalry"] * bool(offered.cavalry and chosen and not picked.mounted)
    return ["drop:" + unit for unit in picked.kinds], takes, shortcuts


@frozen
class Gather(Question):
    """Start from a sensible pick, change it a piece at a time, then "go".

    Once anything has been added nothing can be dropped, so the changes must come to an end.
    """

    space: str
    available: Force
    chosen: Force
    stage: int = field(default=UNTOUCHED, kw_only=True)

    def capacity(self, state: KingdomState, leaders: tuple[str, ...]) -> int:
        raise NotImplementedError

    def may_lead(self, state: KingdomState, leaders: tuple[str, ...]) -> bool:
        return True

    def may_go(self, state: KingdomState) -> bool:
        """Whether the pick is complete. While it is not, a unit can always be taken."""
        return True

    def finish(self, state: KingdomState) -> None:
        raise NotImplementedError

    def go_caption(self, state: KingdomState) -> Caption:
        raise NotImplementedError

    def options(self, state: KingdomState) -> Sequence[str]:
        available, chosen, stage = self.available, self.chosen, self.stage
        leaders, units = chosen.leaders, chosen.units
        options = ["go"] if self.may_go(state) else []
        drops, takes, shortcuts = _unit_changes(units, available.units) if available.units else ((), (), ())
        if stage != GROWING:
            options += drops
            for leader in leaders:
                rest = without(leaders, (leader,)) if len(leaders) > 1 else ()
                if self.may_lead(state, rest) and (not units or len(units) <= self.capacity(state, rest)):
                    options.append("leave:" + leader)
        if len(leaders) < len(available.leaders):
            for leader in available.leaders:
                if leader not in leaders:
                    more = self._with(leader)
                    if self.may_lead(state, more) and len(units) <= self.capacity(state, more):
                        options.append("bring:" + leader)
        if takes and len(units) < self.capacity(state, leaders):
            options += takes
        if stage == UNTOUCHED:
            options += shortcuts
        return options

    def _with(self, leader: str) -> tuple[str, ...]:
        """The chosen leaders and one of the others, in order of seniority."""
        chosen, available = self.chosen.leaders, self.available.leaders
        if len(chosen) + 1 == len(available):
            return available
        return tuple(filter((*chosen, leader).__contains__, available)) if chosen else (leader,)

    def answer(self, state: KingdomState, choice: str) -> None:
        if choice == "go":
            self.finish(state)
            return
        action, _, piece = choice.partition(":")
        leaders, units = self.chosen.leaders, self.chosen.units
        if action == "drop":
            units = without(units, (piece,))
        elif action == "take":
            units = together(units, (piece,))
        elif action == "leave":
            leaders = without(leaders, (piece,))
        elif action == "bring":
            leaders = self._with(piece)
        else:
            units = () if action == "none" else best(cavalry(self.available.units), self.capacity(state, leaders))
        stage = GROWING if action in ("take", "bring") else SHRINKING
        # As `evolve`, which would double the cost of one of the commonest answers.
        changed = COPIERS[self.__class__](self)
        changed.chosen, changed.stage = Force(leaders, units), stage
        state.stack.append(changed)

    def suggest(self, state: KingdomState, options: Sequence[str]) -> str | None:
        return "go" if "go" in options else next(option for option in options if verb(option) == "take")

    def caption(self, state: KingdomState, option: str) -> Caption:
        action, piece = verb(option), argument(option)
        if action == "go":
            return self.go_caption(state)
        if action in ("leave", "bring"):
            leader = state.content.leaders[piece]
            return Caption(f"{'Leave out' if action == 'leave' else 'Add'} {leader.name} {leader.ratings}")
        if action in ("drop", "take"):
            return Caption(f"One {'fewer' if action == 'drop' else 'more'} {unit_name(state.content, piece)}")
        return Caption("No units" if action == "none" else "Cavalry only")

    def details(self, state: KingdomState) -> tuple[str, ...]:
        lines = force_text(state.content, self.chosen), unit_list(state.content, self.chosen.units)
        return tuple(line[0].upper() + line[1:] for line in lines if line)

    def place(self, state: KingdomState) -> str:
        return self.space

    def sheet(self, state: KingdomState) -> Selection:
        capacity = min(self.capacity(state, self.chosen.leaders), len(self.available.units))
        return Selection(stack_shown(self.seat, self.available), stack_shown(self.seat, self.chosen), capacity)
