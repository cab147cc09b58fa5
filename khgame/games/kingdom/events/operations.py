"""Effects that grant an action, or spoil the enemy's."""

from collections.abc import Iterable, Sequence

from khgame.engine.frozen import evolve, frozen
from khgame.engine.steps import Caption, argument, verb
from khgame.engine.wording import plural
from khgame.games.kingdom.content.bundle import Content
from khgame.games.kingdom.content.cards import Effect
from khgame.games.kingdom.content.terms import ENEMY, Count, Faith, LeaderId, Positive
from khgame.games.kingdom.entries import Moved, Noted
from khgame.games.kingdom.events.targets import ChooseTarget, Targeted
from khgame.games.kingdom.pieces import Force, tally, together
from khgame.games.kingdom.rules import activation, bonuses, sailing, siege
from khgame.games.kingdom.rules.actions import press_caption
from khgame.games.kingdom.rules.assault import Assault, assault_caption, change_resistance, why_no_assault
from khgame.games.kingdom.rules.battle import JoinBattle
from khgame.games.kingdom.rules.march import Halt
from khgame.games.kingdom.rules.stacks import UNLIMITED, command, outside, put
from khgame.games.kingdom.rules.steps import Automatic
from khgame.games.kingdom.rules.vassals import PickVassal, has_vassals
from khgame.games.kingdom.state import Bonus, KingdomState
from khgame.games.kingdom.words import leader_list, place_list


@frozen
class Activate(Targeted):
    """One leader, or several in turn. A leader who has no wish to move just stops where he is."""

    tag = "activate"
    count: Positive = 1
    #: The highest strategy rating that it activates.
    strategy: Count = 3
    faith: Faith | None = None
    leaders: tuple[LeaderId, ...] = ()
    #: The force may stay in the field this winter.
    winter: bool = False
    #: The first army's battle may wait for the second.
    joint: bool = False
    #: A commander of besiegers may assault in place of marching. That target is "assault:SPACE".
    assault: bool = False

    def marchers(self, state: KingdomState, side: str) -> list[str]:
        return [each for each in activation.ready_leaders(state, side, self.strategy) if self._names(state, each)]

    def _names(self, state: KingdomState, leader: str) -> bool:
        return self.faith in (None, state.content.leaders[leader].faith) and leader in (self.leaders or (leader,))

    def assaults(self, state: KingdomState, side: str) -> list[str]:
        """The sieges whose commander it could activate for an assault."""
        found = []
        for space in siege.sieges_of(state, side) if self.assault else ():
            if not why_no_assault(state, side, space, self.strategy):
                leaders = outside(state, side, space).leaders
                fit = leaders[0] not in bonuses.leaders_who_are(state, "ill") and set(leaders).isdisjoint(state.marched)
                if fit and self._names(state, leaders[0]):
                    found.append(space)
        return found

    def targets(self, state: KingdomState, side: str) -> Sequence[str]:
        return self.marchers(state, side) + ["assault:" + space for space in self.assaults(state, side)]

    def possible(self, state: KingdomState, side: str) -> bool:
        return bool(self.marchers(state, side) or self.assaults(state, side))

    def chances(self, state: KingdomState, side: str) -> Sequence[Caption]:
        return ()

    def asks_more(self, target: str) -> bool:
        return verb(target) != "assault"

    def hit(self, state: KingdomState, side: str, card: str, target: str) -> None:
        may_delay = self.joint and len(self.targets(state, side)) > 1
        if may_delay:
            state.push(FightDelayed())
        if self.count > 1:
            state.push(ChooseTarget(side, card, evolve(self, count=self.count - 1, joint=False)))
        if space := argument(target):
            state.pressed = space
            state.marched += outside(state, side, space).leaders
            state.push(
                siege.SiegeAnswer(ENEMY[side]), Assault(side, space, self.strategy), EndSiegeEvent(state.bonuses)
            )
        else:
            activation.activate(state, side, target, may_delay, card if self.winter else None)

    def caption(self, state: KingdomState, side: str, target: str) -> Caption:
        if space := argument(target):
            return assault_caption(state, side, space, answered=False)
        return activation.activation_caption(state, target)

    def text(self, content: Content) -> str:
        if self.leaders:
            whom = leader_list(content, self.leaders, "and" if self.count >= len(self.leaders) else "or")
        else:
            faith = f"{self.faith.title()} " if self.faith else ""
            whom = f"up to {self.count} {faith}leaders" if self.count > 1 else f"one {faith}leader"
            whom += f" of strategy {self.strategy} or less" if self.strategy < 3 else ", of any strategy rating"
        sentences = [f"Activate {whom}."]
        if self.count > 1:
            sentences.append("They march in turn; pieces that stand with one who has marched stay put.")
        if self.assault:
            sentences.append("A commander of besiegers may assault instead.")
        if self.joint:
            sentences.append("The first army's battle may wait until the second has moved, and they fight as one.")
            sentences.append("That battle ends both activations.")
        if self.winter:
            sentences.append("This winter he may stay in the field, with units up to his command.")
        return " ".join(sentences)

    def problems(self, content: Content) -> Iterable[str]:
        return ("a joint activation is of exactly 2 leaders",) if self.joint and self.count != 2 else ()


@frozen
class EndSiegeEvent(Automatic):
    """What the besieged played at one siege does nothing at the next, though the same card assaults both."""

    tag = "end-siege-event"
    before: tuple[Bonus, ...]

    def run(self, state: KingdomState) -> None:
        added = state.bonuses[len(self.before) :]
        state.bonuses = (*self.before, *(each for each in added if each.until != "action"))


@frozen
class FightDelayed(Automatic):
    """The battle that waited for the second army. It ends both activations."""

    tag = "fight-delayed"

    def run(self, state: KingdomState) -> None:
        if state.delayed is not None:
            battle = evolve(state.delayed, ends_activation=True)
            state.push(JoinBattle(battle), Halt(battle.attacker, battle.space))
            state.delayed = None


@frozen
class Sail(Targeted):
    tag = "sail"
    #: With None, the whole force.
    units: Count | None = None
    #: It lands only at a friendly port.
    friendly: bool = False
    #: Plain text, so that a scenario may take these spaces off the board.
    not_from: tuple[str, ...] = ()

    def targets(self, state: KingdomState, side: str) -> Sequence[str]:
        return [
            port
            for port, (inside, force) in sailing.departures(state, side, by_event=True).items()
            if port not in self.not_from
            and (not self.friendly or sailing.Land(side, port, Force(force.leaders), inside, True).options(state))
        ]

    def asks_more(self, target: str) -> bool:
        return True

    def hit(self, state: KingdomState, side: str, card: str, target: str) -> None:
        berths = UNLIMITED if self.units is None else self.units
        sailing.sail(state, side, target, berths, by_event=True, friendly=self.friendly)

    def caption(self, state: KingdomState, side: str, target: str) -> Caption:
        return sailing.departure_caption(state, side, target, by_event=True)

    def text(self, content: Content) -> str:
        units = "any number of units" if self.units is None else f"up to {plural(self.units, 'unit')}"
        barred = [port for port in self.not_from if port in content.board.spaces]
        limits = ", to a friendly port" * self.friendly
        limits += f", but not from {place_list(content, barred, 'or')}" * bool(barred)
        return f"Sail with one or more leaders and {units}{limits}."


@frozen
class VassalMove(Effect):
    tag = "vassal-move"
    silent = True
    units: Positive

    def possible(self, state: KingdomState, side: str) -> bool:
        return has_vassals(state, side)

    def apply(self, state: KingdomState, side: str, card: str) -> None:
        state.push(PickVassal(side, self.units))

    def text(self, content: Content) -> str:
        return f"Make a vassal move with up to {plural(self.units, 'unit')}."


@frozen
class PressSiege(Targeted):
    tag = "press-siege"
    ops: Positive = 3
    #: How much its resistance falls first.
    weaken: Count = 0

    def targets(self, state: KingdomState, side: str) -> Sequence[str]:
        return siege.sieges_of(state, side)

    def hit(self, state: KingdomState, side: str, card: str, target: str) -> None:
        change_resistance(state, target, -self.weaken)
        siege.press(state, side, target, self.ops, None)

    def caption(self, state: KingdomState, side: str, target: str) -> Caption:
        return press_caption(state, side, target, self.ops, None)

    def text(self, content: Content) -> str:
        first = f"Lower by {self.weaken} the resistance of a stronghold that you besiege, then press that siege"
        return f"{first if self.weaken else 'Press a siege'} as with {plural(self.ops, 'OP')} and no siege event."


def _enemy_is_marching(state: KingdomState, side: str) -> bool:
    return state.march is not None and state.march.side == ENEMY[side]


@frozen
class HaltMarch(Effect):
    tag = "halt"

    def possible(self, state: KingdomState, side: str) -> bool:
        return _enemy_is_marching(state, side)

    def apply(self, state: KingdomState, side: str, card: str) -> None:
        march = state.marching
        march.halted = True
        state.record(Noted("halted", march.side, march.space, leader=march.leader))

    def text(self, content: Content) -> str:
        return "The force may not leave its space."


@frozen
class StayBehind(Effect):
    """A slighted subordinate will not march."""

    tag = "stay-behind"
    units: Count

    def possible(self, state: KingdomState, side: str) -> bool:
        return _enemy_is_marching(state, side) and len(state.marching.force.leaders) > 1

    def apply(self, state: KingdomState, side: str, card: str) -> None:
        march = state.marching
        commander, slighted, *others = march.force.leaders
        units = tally(march.force.units).ranked
        going = min(max(len(units) - self.units, 0), command(state, (commander, *others)))
        staying = Force((slighted,), together(units[going:]))
        march.force = march.force.minus(staying)
        put(state, march.side, march.space, staying, march.inside)
        state.record(Moved(march.side, "regrouped", march.force, march.space))

    def text(self, content: Content) -> str:
        return (
            f"Its second leader stays behind with its {plural(self.units, 'weakest unit')},"
            " and any more that the rest cannot command."
        )
