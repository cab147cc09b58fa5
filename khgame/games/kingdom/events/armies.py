"""Effects that wear an enemy army down, or send it home."""

from collections.abc import Sequence
from typing import Literal

from attrs import field

from khgame.engine.frozen import frozen
from khgame.engine.steps import Caption
from khgame.engine.wording import plural
from khgame.games.kingdom.content.bundle import Content
from khgame.games.kingdom.content.terms import (
    ENEMY,
    Amount,
    Faith,
    Positive,
    PowerId,
    ProvinceId,
    SpaceId,
)
from khgame.games.kingdom.events.targets import Targeted
from khgame.games.kingdom.pieces import Force, face, tally, together
from khgame.games.kingdom.rules.holding import settle
from khgame.games.kingdom.rules.losses import Settle, inflict, roll_attrition
from khgame.games.kingdom.rules.stacks import disband, is_friendly, outside
from khgame.games.kingdom.rules.winter import send_home
from khgame.games.kingdom.state import KingdomState
from khgame.games.kingdom.words import force_text, place_list, power_list, province_list

_WHERE = {
    "anywhere": "",
    "field": " away from its own strongholds",
    "port": " in a port",
    "siege": " that is laying a siege",
}


@frozen
class OnEnemyForce(Targeted):
    """The player picks an enemy force that is outside the walls, and not in a box."""

    where: Literal["anywhere", "field", "port", "siege"] = field(default="anywhere", kw_only=True)
    provinces: tuple[ProvinceId, ...] = field(default=(), kw_only=True)
    spaces: tuple[SpaceId, ...] = field(default=(), kw_only=True)
    #: The force must have this many units of the faith and powers given, and only those count.
    at_least: Positive = field(default=1, kw_only=True)
    faith: Faith | None = field(default=None, kw_only=True)
    powers: tuple[PowerId, ...] = field(default=(), kw_only=True)

    def eligible(self, state: KingdomState, force: Force) -> tuple[str, ...]:
        """The force's units that count, the best first."""
        units, powers = tally(force.units).ranked, state.content.powers
        if self.faith:
            units = tuple([unit for unit in units if powers[face(unit).power].faith == self.faith])
        return tuple([unit for unit in units if face(unit).power in self.powers]) if self.powers else units

    def _lies_there(self, state: KingdomState, enemy: str, id: str) -> bool:
        space = state.content.board.spaces[id]
        if space.box or id in state.dormant or (self.provinces and space.province not in self.provinces):
            return False
        if self.spaces and id not in self.spaces:
            return False
        if self.where == "field":
            return not is_friendly(state, enemy, id)
        return space.port if self.where == "port" else self.where != "siege" or id in state.sieges

    def targets(self, state: KingdomState, side: str) -> Sequence[str]:
        enemy = ENEMY[side]
        return sorted(
            [
                space
                for space, force in state.forces[enemy].items()
                if len(force.units) >= self.at_least
                and self._lies_there(state, enemy, space)
                and len(self.eligible(state, force)) >= self.at_least
            ]
        )

    def caption(self, state: KingdomState, side: str, target: str) -> Caption:
        force = force_text(state.content, outside(state, ENEMY[side], target))
        return Caption(state.content.place(target), (force,), target)

    def kind(self, content: Content) -> str:
        """What the units that count are called, with a space after it."""
        words = [self.faith.title()] if self.faith else []
        return "".join(f"{word} " for word in [*words, *([power_list(content, self.powers, "or")] * bool(self.powers))])

    def choose(self, content: Content) -> str:
        text = f"Choose an enemy force{_WHERE[self.where]}"
        text += f" at {place_list(content, self.spaces, 'or')}" if self.spaces else ""
        text += f" in {province_list(content, self.provinces, 'or')}" if self.provinces else ""
        if self.at_least > 1 or self.kind(content):
            text += f" with at least {plural(self.at_least, self.kind(content) + 'unit')}"
        return text + "."


@frozen
class LoseSteps(OnEnemyForce):
    tag = "lose-steps"
    steps: Positive

    def hit(self, state: KingdomState, side: str, card: str, target: str) -> None:
        state.push(Settle(target))
        inflict(state, ENEMY[side], target, "outside", self.steps, "event", card)

    def text(self, content: Content) -> str:
        if self == LoseSteps(self.steps, spaces=self.spaces[:1]) and self.spaces:
            return f"The enemy force at {content.place(self.spaces[0])} loses {plural(self.steps, 'step')}."
        return f"{self.choose(content)} It loses {plural(self.steps, 'step')}."


@frozen
class Hardship(OnEnemyForce):
    tag = "hardship"
    plus: Amount = 0

    def hit(self, state: KingdomState, side: str, card: str, target: str) -> None:
        parts = (
            ("units", len(outside(state, ENEMY[side], target).units)),
            *([(card, self.plus)] * bool(self.plus)),
        )
        state.push(Settle(target))
        roll_attrition(state, ENEMY[side], target, "outside", parts, "event", card=card)

    def text(self, content: Content) -> str:
        plus = f", {self.plus:+}" if self.plus else ""
        return f"{self.choose(content)} It rolls attrition on its number of units{plus}."


@frozen
class SendHome(OnEnemyForce):
    tag = "send-home"
    units: Positive
    best: bool = False
    #: They leave the game, not just the map.
    for_good: bool = False

    def hit(self, state: KingdomState, side: str, card: str, target: str) -> None:
        enemy = ENEMY[side]
        eligible = self.eligible(state, outside(state, enemy, target))
        going = Force(units=together(eligible[: self.units] if self.best else eligible[-self.units :]))
        if self.for_good:
            disband(state, enemy, target, going.units)
        else:
            send_home(state, enemy, target, False, going)
        settle(state, target)

    def text(self, content: Content) -> str:
        units = plural(self.units, f"{'best' if self.best else 'weakest'} {self.kind(content)}unit")
        return f"{self.choose(content)} Send its {units} {'out of the game' if self.for_good else 'to the force pool'}."
