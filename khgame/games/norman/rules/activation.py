"""Who acts next: the Free Activation, continuation, and seizure."""

from collections.abc import Sequence

from khgame.engine.frozen import evolve, frozen
from khgame.engine.log import itemise
from khgame.engine.steps import Caption, Refusal, argument, arguments, verb
from khgame.engine.wording import plural
from khgame.games.norman import words
from khgame.games.norman.content.hooks import Special
from khgame.games.norman.entries import Activated, HourBegan, How, Spent
from khgame.games.norman.rules import command, counters, flight, rally, zones
from khgame.games.norman.rules.declaring import ShockPhase
from khgame.games.norman.rules.leaders import PlaceLeader
from khgame.games.norman.rules.orders import GiveOrders
from khgame.games.norman.rules.steps import PASS, Automatic, Check, Question
from khgame.games.norman.state import FIGHTING, FIT, Activation, NormanState


def _held_back(state: NormanState, battle: str, free: bool) -> str | None:
    if not state.has_any(battle, FIT):
        return "It has no unit fit to fight."
    for rule in state.content.special:
        if why := rule.holds_back(state, battle, free):
            return why
    return None


def ready(state: NormanState, seat: str, free: bool) -> list[str]:
    return [id for id in state.content.scenario.armies[seat].battles if not _held_back(state, id, free)]


def activate(state: NormanState, battle: str, how: How) -> None:
    seat = state.content.seat_of[battle]
    state.streak = state.streak + 1 if how == "continued" else 0
    state.activation = Activation(battle, free=how == "free")
    state.record(Activated(battle, how))
    state.push(
        PlaceLeader(seat, battle),
        counters.SwayTroops(state.content.enemy[seat]),
        counters.SwayTroops(seat),
        CheckCommand(),
        GiveOrders(seat),
        ShockPhase(seat),
        rally.RallyPhase(),
        *[flight.LossCheck()] * (how == "free"),
        Continue(seat, battle),
    )
    for rule in state.content.special:
        rule.activated(state, battle)


def battle_caption(state: NormanState, battle: str, note: str = "", *details: str) -> Caption:
    seat, units = state.content.seat_of[battle], state.fighting(battle)
    counts = {
        "disordered": len(state.with_status(battle, "disordered")),
        "in contact": sum(zones.near_enemy(state, seat, state.units[id].hex) for id in units),
        "out of command": len(command.out_of_command(state, battle)) * bool(state.leaders[battle].hex),
        "to enter": len(state.with_status(battle, "waiting")),
    }
    summary = ", ".join([plural(len(units), "unit"), *(f"{n} {what}" for what, n in counts.items() if n)])
    hexes = state.leaders[battle].hex, *(state.units[id].hex for id in units), *state.content.entrances(battle)
    return Caption(state.content.battles[battle].name + note, (summary, *details), next(filter(None, hexes), None))


@frozen
class CheckCommand(Automatic):
    tag = "check-command"

    def run(self, state: NormanState) -> None:
        state.note(out_of_command=command.out_of_command(state, state.active.battle))


@frozen
class Open(Automatic):
    tag = "open"

    def run(self, state: NormanState) -> None:
        decided = (rule.opener(state) for rule in state.content.special)
        state.push(FreeActivation(next(filter(None, decided), state.content.scenario.first)))


@frozen
class FreeActivation(Automatic):
    tag = "free-activation"
    seat: str

    def run(self, state: NormanState) -> None:
        hour = state.hour
        state.streak = 0
        state.free_activations = {**state.free_activations, self.seat: state.free_activations[self.seat] + 1}
        if state.hour != hour:
            state.record(HourBegan(state.hour, tuple(flight.points(state, seat) for seat in state.content.seats)))
            if hour:
                flight.run_clock(state, 1)
        if state.result is None:
            state.push(ChooseActivation(self.seat))
            for rule in state.content.special:
                rule.before_free_activation(state, self.seat)


@frozen
class ChooseActivation(Question):
    tag = "activate"
    topic = "Activation"

    def _offers(self, state: NormanState) -> dict[str, tuple[Special, Caption]]:
        rules = state.content.special
        return {rule.tag: (rule, offer) for rule in rules if (offer := rule.offer(state, self.seat))}

    def _candidates(self, state: NormanState) -> dict[str, str | None]:
        """Each option, with why it is not allowed."""
        content = state.content
        found = {f"battle:{id}": _held_back(state, id, True) for id in content.scenario.armies[self.seat].battles}
        standards = [id for id in content.standards if content.seat_of[id] == self.seat and id in state.standards]
        found |= dict.fromkeys([*(f"standard:{id}" for id in standards), *self._offers(state), PASS])
        for rule in content.special:
            found = {option: why or rule.forbids(state, self.seat, option) for option, why in found.items()}
        return found

    def options(self, state: NormanState) -> Sequence[str]:
        return [option for option, why in self._candidates(state).items() if not why] or [PASS]

    def answer(self, state: NormanState, choice: str) -> None:
        order, what = verb(choice), argument(choice)
        if order == "battle":
            activate(state, what, "free")
        elif order == "standard":
            state.record(Spent(self.seat, state.content.standard_name(what), state.standards[what]))
            state.push(rally.UseStandard(self.seat, what), flight.LossCheck(), Continue(self.seat))
        elif order == PASS:
            state.record(Spent(self.seat, PASS))
            state.push(FreeActivation(state.content.enemy[self.seat]))
            if self.seat != state.content.scenario.timed:
                flight.run_clock(state, 1)
        else:
            state.record(Spent(self.seat, choice.replace("-", " ")))
            self._offers(state)[choice][0].take_offer(state, self.seat)

    def prompt(self, state: NormanState) -> str:
        return "Free Activation: choose a Battle or a Standard."

    def caption(self, state: NormanState, option: str) -> Caption:
        order, what = verb(option), argument(option)
        if order == "battle":
            return battle_caption(state, what)
        if order == "standard":
            count = len(rally.at_standard(state, what))
            note = f": rally {count}" * bool(count)
            return Caption(state.content.standard_name(what) + note, place=state.standards[what], unsafe=not count)
        if order == PASS:
            return _pass_caption(state, self.seat)
        return self._offers(state)[option][1]

    def refusals(self, state: NormanState) -> Sequence[Refusal]:
        battles = state.content.battles
        return [
            Refusal(
                battles[argument(option)].name if verb(option) == "battle" else self.caption(state, option).label,
                why,
            )
            for option, why in self._candidates(state).items()
            if why
        ]


def continuation(state: NormanState, battle: str) -> Check:
    rating = command.leader(state, battle).activation
    return Check("continuation", battle, rating, command.continuation_modifiers(state, battle))


def _seizure(state: NormanState, battle: str, counter: str) -> Check:
    return Check("seizure", battle, state.content.charts.counters[counter].succeeds)


def _may_seize(state: NormanState, seat: str) -> bool:
    """By what everybody knows."""
    return counters.may_hold(state, seat, "seize") and bool(ready(state, seat, False))


def _pass_caption(state: NormanState, seat: str) -> Caption:
    """Only the timed side gives anything up: the enemy can pass in turn, and run down its clock."""
    timed = seat == state.content.scenario.timed
    clock = flight.clock_after(state, int(not timed))
    label = "Pass" + f": the clock falls to {clock}" * (clock != state.clock)
    if not timed:
        return Caption(label, ("The enemy has a Free Activation",))
    warning = "The enemy can pass too, and run down your clock." if clock else "Your clock will run out."
    return Caption(label, warning=warning, unsafe=True)


@frozen
class Continue(Question):
    tag = "continue"
    topic = "Activation"
    #: The Battle that has just acted, if it was not a Standard.
    last: str = ""

    def options(self, state: NormanState) -> Sequence[str]:
        battles = state.content.scenario.armies[self.seat].battles
        alone = not any(state.has_any(id, FIGHTING) for id in battles if id != self.last)
        able = [id for id in ready(state, self.seat, False) if id != self.last or alone]
        return [*(f"battle:{id}" for id in able if continuation(state, id).chance), PASS]

    def answer(self, state: NormanState, choice: str) -> None:
        enemy = state.content.enemy[self.seat]
        if choice == PASS:
            state.push(FreeActivation(enemy))
        else:
            state.push(Seize(enemy, argument(choice)), RollToContinue(argument(choice)))

    def prompt(self, state: NormanState) -> str:
        return "Try to continue, with which Battle?"

    def caption(self, state: NormanState, option: str) -> Caption:
        if option == PASS:
            clock = flight.clock_after(state, 0)
            label = "Give up the turn" + f": the clock falls to {clock}" * (clock != state.clock)
            return Caption(label, unsafe=not clock and self.seat == state.content.scenario.timed)
        battle = argument(option)
        check = continuation(state, battle)
        notes = [f"Rating {check.at_most}; die {itemise(check.modifiers)}"] * bool(check.modifiers)
        unless = ["seize"] * _may_seize(state, state.content.enemy[self.seat])
        notes += ["The enemy may first play a counter to seize the turn"] * bool(unless)
        caption = battle_caption(state, battle, f": {words.needs(check.needs)}", *notes)
        return evolve(caption, odds=(check.preview(*unless),))


@frozen
class RollToContinue(Automatic):
    tag = "roll-to-continue"
    battle: str

    def run(self, state: NormanState) -> None:
        battle, seat = self.battle, state.content.seat_of[self.battle]
        what = f"{state.content.battles[battle].name} tries to continue"
        if continuation(state, battle).make(state, seat, (f"{what}: succeeds", f"{what}: fails")):
            activate(state, battle, "continued")
        else:
            state.push(FreeActivation(state.content.enemy[seat]))


@frozen
class Seize(counters.Window):
    tag = "seize"
    #: The Battle that the enemy wants to continue with.
    against: str

    def options(self, state: NormanState) -> Sequence[str]:
        if not _may_seize(state, self.seat):
            return []
        battles = ready(state, self.seat, False)
        return [PASS, *(f"play:{id}:{battle}" for id in counters.held(state, self.seat, "seize") for battle in battles)]

    def answer(self, state: NormanState, choice: str) -> None:
        if choice != PASS:
            counter, battle = arguments(choice)
            counters.play(state, self.seat, counter, state.content.battles[battle].name)
            state.push(Negate(state.content.enemy[self.seat], battle), RollToSeize(battle, counter))

    def prompt(self, state: NormanState) -> str:
        needs = words.needs(continuation(state, self.against).needs)
        return f"{state.content.battles[self.against].name} will continue on {needs}. Seize the turn?"

    def details(self, state: NormanState) -> tuple[str, ...]:
        return ("If a seizure fails, the enemy has a Free Activation.",)

    def caption(self, state: NormanState, option: str) -> Caption:
        if option == PASS:
            return Caption("Play nothing")
        counter, battle = arguments(option)
        check = _seizure(state, battle, counter)
        unless = ["negate"] * counters.may_hold(state, state.content.enemy[self.seat], "negate")
        notes = ["The enemy may play a counter to negate it"] * bool(unless)
        caption = battle_caption(state, battle, f": {words.needs(check.needs)}", *notes)
        return evolve(caption, unsafe=not check.chance, odds=(check.preview(*unless),))


@frozen
class Negate(counters.Window):
    tag = "negate"
    against: str

    def options(self, state: NormanState) -> Sequence[str]:
        if not counters.may_hold(state, self.seat, "negate"):
            return []
        return [PASS, *(f"play:{id}" for id in counters.held(state, self.seat, "negate"))]

    def answer(self, state: NormanState, choice: str) -> None:
        if choice != PASS:
            counters.play(state, self.seat, argument(choice))
            state.stack.pop()  # the roll to seize

    def prompt(self, state: NormanState) -> str:
        return f"{state.content.battles[self.against].name} is trying to seize the turn. Negate it?"

    def caption(self, state: NormanState, option: str) -> Caption:
        to_continue, to_seize = state.stack[-3:-1]
        assert isinstance(to_continue, RollToContinue) and isinstance(to_seize, RollToSeize)
        if option == PASS:
            needs = words.needs(_seizure(state, to_seize.battle, to_seize.counter).needs)
            return Caption("Play nothing", (f"He seizes it on {needs}. If he fails, you have a Free Activation",))
        name, check = state.content.battles[to_continue.battle].name, continuation(state, to_continue.battle)
        return Caption("Negation: roll to continue after all", (f"{name} continues on {words.needs(check.needs)}",))


@frozen
class RollToSeize(Automatic):
    tag = "roll-to-seize"
    battle: str
    counter: str

    def run(self, state: NormanState) -> None:
        state.stack.pop()  # whatever comes of this, there is no roll to continue
        seat, what = (
            state.content.seat_of[self.battle],
            f"{state.content.battles[self.battle].name} tries to seize the turn",
        )
        if _seizure(state, self.battle, self.counter).make(state, seat, (f"{what}: succeeds", f"{what}: fails")):
            activate(state, self.battle, "seized")
        else:
            state.push(FreeActivation(state.content.enemy[seat]))
