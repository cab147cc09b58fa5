"""The order of a year."""

from collections.abc import Sequence

from khgame.engine.frozen import frozen
from khgame.engine.steps import Caption
from khgame.games.kingdom.content.terms import CHRISTIAN, ENEMY, MUSLIM, SIDES
from khgame.games.kingdom.entries import Noted, Rolled, RoundBegan, YearBegan
from khgame.games.kingdom.rules import bonuses, hands, victory
from khgame.games.kingdom.rules.actions import ACTIONS
from khgame.games.kingdom.rules.mustering import Mustering
from khgame.games.kingdom.rules.ransom import Ransom
from khgame.games.kingdom.rules.replacements import Replacements
from khgame.games.kingdom.rules.steps import Automatic, CallHook, Question
from khgame.games.kingdom.rules.winter import Demobilization
from khgame.games.kingdom.state import KingdomState


@frozen
class BeginYear(Automatic):
    tag = "begin-year"

    def run(self, state: KingdomState) -> None:
        state.turn += 1
        state.bonuses, state.failed_calls, state.courted = (), {}, frozenset()
        state.record(YearBegan(state.year))
        state.push(CallHook("before_deal"), Deal(), Initiative(), Round(1), EndYear())
        if state.turn > 1:
            state.push(Replacements(), CallHook("before_mustering"), Mustering())
        state.push(CallHook("year_begins"))


@frozen
class Deal(Automatic):
    """Fill each hand. A card that a special rule has already put there counts toward it."""

    tag = "deal"

    def run(self, state: KingdomState) -> None:
        state.phase = "deal"
        order = state.first, ENEMY[state.first]
        if state.turn == 1 and state.content.options["scenario-cards"] == "on":
            for side in order:
                self._scenario_card(state, side)
        for side in order:
            hands.draw(state, side, state.content.house.hand_size - len(state.hands[side]), "dealt")
        if state.prisoners:
            state.push(*map(Ransom, order))

    def _scenario_card(self, state: KingdomState, side: str) -> None:
        content = state.content
        free = (id for id in state.deck if not any(id in cards for cards in state.stacked.values()))
        own = [id for id in free if id in content.scenario.cards and content.cards[id].side in (side, None)]
        if own:
            card = own[state.pick(len(own))]
            state.deck = tuple(id for id in state.deck if id != card)
            hands.give(state, side, card)


@frozen
class Initiative(Automatic):
    tag = "initiative"

    def run(self, state: KingdomState) -> None:
        if state.turn == 1:
            state.record(Noted("first", state.first))
            return
        christian, muslim = state.roll(), state.roll()
        winner = (state.advantage or MUSLIM) if christian == muslim else CHRISTIAN if christian > muslim else MUSLIM
        for side, die in zip(SIDES, (christian, muslim), strict=True):
            outcome = "wins" if side == winner else "loses"
            state.record(Rolled(side, f"{side.title()} initiative", outcome, (die,)))
        state.push(ChooseFirst(winner))


@frozen
class ChooseFirst(Question):
    tag = "first"
    topic = "A year"

    def options(self, state: KingdomState) -> Sequence[str]:
        return "first", "second"

    def answer(self, state: KingdomState, choice: str) -> None:
        state.first = self.seat if choice == "first" else ENEMY[self.seat]
        state.record(Noted("first", state.first))

    def prompt(self, state: KingdomState) -> str:
        return "You have the initiative. Play first or second in each round?"

    def public_prompt(self, state: KingdomState) -> str:
        return f"{self.seat.title()} is choosing who plays first"

    def caption(self, state: KingdomState, option: str) -> Caption:
        return Caption(f"Play {option}")


@frozen
class Round(Automatic):
    tag = "round"
    number: int

    def run(self, state: KingdomState) -> None:
        state.phase, state.round = "actions", self.number
        bonuses.end_round(state)
        state.record(RoundBegan(self.number))
        if self.number < state.content.house.rounds:
            state.stack.append(Round(self.number + 1))
        if state.content.hooks["round_ends"]:
            state.push(CallHook("round_ends"))
        state.push(ACTIONS[state.first], ACTIONS[ENEMY[state.first]])
        if self.number == 1 and state.content.hooks["actions_begin"]:
            state.push(CallHook("actions_begin"))
        if self.number == 1:
            # Not sooner: until the muster, the armies that went home for the winter are nowhere.
            victory.check_sudden_victory(state)


@frozen
class EndYear(Automatic):
    """Nothing in the last winter could change the result, so the game is judged before it."""

    tag = "end-year"

    def run(self, state: KingdomState) -> None:
        for side in SIDES:
            if left := state.hands[side]:
                hands.discard(state, side, left)
        state.hands, state.seen = dict.fromkeys(SIDES, ()), frozenset()
        if state.turn == state.content.scenario.turns:
            victory.judge(state)
            return
        state.round = 0
        state.push(CallHook("before_winter"), Demobilization(), CallHook("year_ends"), BeginYear())
