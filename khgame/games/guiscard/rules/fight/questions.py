"""The decisions of a side that is fought by hand. Each suggests what the drill would do."""

from collections.abc import Sequence

from khgame.engine.frozen import frozen
from khgame.engine.log import itemise
from khgame.engine.odds import Odds
from khgame.engine.steps import Caption, argument, arguments
from khgame.games.guiscard import words
from khgame.games.guiscard.entries import attack_roll
from khgame.games.guiscard.rules.fight import drill, harm, judging, melee, moving, shooting
from khgame.games.guiscard.rules.steps import DONE, Question
from khgame.games.guiscard.state import SET_UP, GuiscardState
from khgame.games.guiscard.words import on_field
from khgame.hexes.grid import Hex

DRILL, GIVE_UP, STAY = "drill", "give-up", "stay"


def described(state: GuiscardState, index: int) -> str:
    fighter = state.fighting.fighters[index]
    return harm.name(state, index) + (" (stunned)" if fighter.rises else " (wounded)" * fighter.wounded)


def _place(state: GuiscardState, index: int) -> str | None:
    hex = state.fighting.fighters[index].hex
    return on_field(hex) if hex else None


@frozen
class SideQuestion(Question):
    """The first of a side's set-up, or of its turn, is also its chance to hand over to the drill or to give up."""

    batched = True
    side: int

    def untouched(self, state: GuiscardState) -> bool:
        fight = state.fighting
        men = fight.fighters[fight.attackers :] if self.side else fight.fighters[: fight.attackers]
        return not any(each.hex if fight.turn == SET_UP else each.shot or each.began for each in men)

    def ways_out(self, state: GuiscardState) -> list[str]:
        return [DRILL, GIVE_UP] if self.untouched(state) else []

    def answer(self, state: GuiscardState, choice: str) -> None:
        fight = state.fighting
        if choice == GIVE_UP:
            judging.end(state, self.side, "gave up")
        elif choice == DRILL:
            fight.drilled = (fight.drilled[0], True) if self.side else (True, fight.drilled[1])

    def caption(self, state: GuiscardState, option: str) -> Caption:
        if option == DRILL:
            return Caption("Hand the fight to the drill", ("It plays every proposal, to the end of the fight.",))
        return Caption(
            "Give up", warning="You are beaten: your stunned are taken, and all the rest must flee.", unsafe=True
        )


@frozen
class SetUp(SideQuestion):
    tag = "set-up"
    topic = "Setting up a fight"

    def options(self, state: GuiscardState) -> Sequence[str]:
        return [*[f"man:{index}" for index in drill.unplaced(state, self.side)], *self.ways_out(state)[:1]]

    def answer(self, state: GuiscardState, choice: str) -> None:
        if choice == DRILL:
            SideQuestion.answer(self, state, choice)
        else:
            state.push(Post(self.seat, int(argument(choice))), self)

    def suggest(self, state: GuiscardState, options: Sequence[str]) -> str:
        return options[0]

    def prompt(self, state: GuiscardState) -> str:
        return f"Set up in the {'east' if self.side else 'west'}, to {'defend' if self.side else 'attack'}."

    def caption(self, state: GuiscardState, option: str) -> Caption:
        return (
            SideQuestion.caption(self, state, option)
            if option == DRILL
            else Caption(described(state, int(argument(option))))
        )


@frozen
class Post(Question):
    tag = "post"
    topic = "Setting up a fight"
    batched = True
    man: int

    def options(self, state: GuiscardState) -> Sequence[str]:
        fight = state.fighting
        return ["to:" + hex for hex in sorted(state.ground.zones[fight.side_of(self.man)].difference(fight.at))]

    def answer(self, state: GuiscardState, choice: str) -> None:
        state.fighting.change(self.man, hex=argument(choice))

    def suggest(self, state: GuiscardState, options: Sequence[str]) -> str:
        return "to:" + drill.post(state, state.fighting.side_of(self.man))

    def prompt(self, state: GuiscardState) -> str:
        return f"{described(state, self.man)}: where?"

    def sheet(self, state: GuiscardState) -> int:
        return self.man

    def caption(self, state: GuiscardState, option: str) -> Caption:
        return Caption(f"To {argument(option)}", place=on_field(argument(option)))


@frozen
class Shoot(SideQuestion):
    tag = "shoot"
    topic = "Shooting"

    def options(self, state: GuiscardState) -> Sequence[str]:
        shots = [
            f"shoot:{man}:{foe}" for man in shooting.shooters(state, self.side) for foe in shooting.targets(state, man)
        ]
        return [DONE, *shots, *self.ways_out(state)] if shots else ()

    def answer(self, state: GuiscardState, choice: str) -> None:
        if choice.startswith("shoot"):
            shooting.shoot(state, *map(int, arguments(choice)))
            state.push(self)
        SideQuestion.answer(self, state, choice)

    def suggest(self, state: GuiscardState, options: Sequence[str]) -> str:
        shot = drill.next_shot(state, self.side)
        return f"shoot:{shot[0]}:{shot[1]}" if shot else DONE

    def prompt(self, state: GuiscardState) -> str:
        return "A man who shoots has half his move, and cannot strike."

    def caption(self, state: GuiscardState, option: str) -> Caption:
        if not option.startswith("shoot"):
            return Caption("Shoot no more") if option == DONE else SideQuestion.caption(self, state, option)
        man, foe = map(int, arguments(option))
        chances, added = shooting.chances(state, man, foe), shooting.modifiers(state, man, foe)
        cover = state.ground.terrain[state.fighting.fighters[foe].hex].cover
        details = (
            words.sentence(words.chances(chances) or "it cannot hit"),
            f"Cover {cover}; {itemise(added) or 'no modifier'}",
        )
        roll = attack_roll("shot", harm.name(state, man), harm.name(state, foe), added)
        return Caption(
            f"{harm.name(state, man)} at {described(state, foe)}",
            details,
            _place(state, foe),
            odds=(Odds(chances, (roll,)),),
        )


@frozen
class Move(SideQuestion):
    tag = "move"
    topic = "Moving in a fight"

    def options(self, state: GuiscardState) -> Sequence[str]:
        return [DONE, *[f"man:{index}" for index in moving.movers(state, self.side)], *self.ways_out(state)]

    def answer(self, state: GuiscardState, choice: str) -> None:
        if choice.startswith("man"):
            state.push(MoveMan(self.seat, int(argument(choice))), self)
        elif choice == DONE:
            moving.end_moves(state, self.side)
        SideQuestion.answer(self, state, choice)

    def suggest(self, state: GuiscardState, options: Sequence[str]) -> str:
        return options[1] if options[1].startswith("man") else DONE

    def prompt(self, state: GuiscardState) -> str:
        return "Move each man once. He stops beside a standing enemy."

    def caption(self, state: GuiscardState, option: str) -> Caption:
        if not option.startswith("man"):
            return Caption("Move no more") if option == DONE else SideQuestion.caption(self, state, option)
        return Caption(described(state, int(argument(option))), place=_place(state, int(argument(option))))


@frozen
class MoveMan(Question):
    tag = "move-man"
    topic = "Moving in a fight"
    batched = True
    man: int

    def _mover(self, state: GuiscardState) -> moving.Mover:
        return moving.Mover(state, state.fighting.side_of(self.man))

    def options(self, state: GuiscardState) -> Sequence[str]:
        return [STAY, *["to:" + hex for hex in self._mover(state).destinations(self.man)]]

    def answer(self, state: GuiscardState, choice: str) -> None:
        moving.move(state, self.man, argument(choice) or state.fighting.fighters[self.man].hex)

    def suggest(self, state: GuiscardState, options: Sequence[str]) -> str:
        wanted = "to:" + drill.destination(state, self._mover(state), self.man)
        return wanted if wanted in options else STAY

    def prompt(self, state: GuiscardState) -> str:
        return f"{described(state, self.man)}, with {self._mover(state).allowance(self.man)} to spend: where to?"

    def place(self, state: GuiscardState) -> str | None:
        return _place(state, self.man)

    def sheet(self, state: GuiscardState) -> int:
        return self.man

    def caption(self, state: GuiscardState, option: str) -> Caption:
        """With the odds of each blow that he could strike from there, alone."""
        here, after = state.fighting.fighters[self.man].hex, state.clone()
        hex = argument(option) or here
        moving.move(after, self.man, hex)
        foes = () if after.fighting.fighters[self.man].shot else melee.foes(after, self.man)
        details = (
            f"On {described(state, foe)}: {words.chances(melee.chances(after, [self.man], foe))}" for foe in foes
        )
        label = "Stay here" if hex == here else f"{'Climb to' if state.ground.across_wall(here, hex) else 'To'} {hex}"
        return Caption(label, tuple(details), on_field(hex))


def blow_caption(state: GuiscardState, strikers: Sequence[int], target: int, promised: bool) -> Caption:
    """One that is not `promised` may yet be joined by others."""
    chances, added, names = (
        melee.chances(state, strikers, target),
        melee.modifiers(state, strikers, target),
        melee.names(state, strikers),
    )
    rolls = (attack_roll("blow", names, harm.name(state, target), added),) * promised
    details = words.sentence(words.chances(chances)), itemise(added) or "No modifier"
    return Caption(
        f"{names} on {described(state, target)}", details, _place(state, target), odds=(Odds(chances, rolls),)
    )


@frozen
class Strike(SideQuestion):
    tag = "strike"
    topic = "Blows"

    def options(self, state: GuiscardState) -> Sequence[str]:
        return [DONE, *[f"strike:{man}:{foe}" for man, foes in melee.choices(state, self.side).items() for foe in foes]]

    def answer(self, state: GuiscardState, choice: str) -> None:
        if choice != DONE:
            man, foe = map(int, arguments(choice))
            state.fighting.change(man, target=foe)
            state.push(self)

    def suggest(self, state: GuiscardState, options: Sequence[str]) -> str:
        return next((f"strike:{man}:{foe}" for man, foe in drill.blows(state, self.side).items()), DONE)

    def prompt(self, state: GuiscardState) -> str:
        return "Declare the blows. All who strike one man strike together."

    def caption(self, state: GuiscardState, option: str) -> Caption:
        declared = melee.declared(state, self.side)
        if option == DONE:
            blows = [blow_caption(state, men, foe, True) for foe, men in declared.items()]
            details = tuple(f"{each.label}: {each.details[0].lower()}" for each in blows)
            label = "Roll only those declared" if blows else "Strike no blow"
            return Caption(label, details, odds=tuple(each.odds[0] for each in blows))
        man, foe = map(int, arguments(option))
        return blow_caption(state, [*declared.get(foe, ()), man], foe, False)


@frozen
class StepForward(Question):
    tag = "step-forward"
    topic = "Blows"
    batched = True
    man: int
    hex: Hex

    def options(self, state: GuiscardState) -> Sequence[str]:
        return STAY, "step"

    def answer(self, state: GuiscardState, choice: str) -> None:
        if choice != STAY:
            state.fighting.change(self.man, hex=self.hex)

    def suggest(self, state: GuiscardState, options: Sequence[str]) -> str:
        return options[drill.steps_forward(state, self.man, self.hex)]

    def prompt(self, state: GuiscardState) -> str:
        return f"{described(state, self.man)} may step into {self.hex}."

    def place(self, state: GuiscardState) -> str:
        return on_field(self.hex)

    def caption(self, state: GuiscardState, option: str) -> Caption:
        return Caption("Stay" if option == STAY else "Step forward")
