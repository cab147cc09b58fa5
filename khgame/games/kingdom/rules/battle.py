"""A battle, from the cards to the victor's next move."""

from collections.abc import Sequence

from khgame.engine.frozen import evolve, frozen
from khgame.engine.steps import Caption
from khgame.games.kingdom.content.terms import ENEMY
from khgame.games.kingdom.entries import Fought, Moved, Noted
from khgame.games.kingdom.pieces import NOBODY, Force
from khgame.games.kingdom.rules import bonuses, hands
from khgame.games.kingdom.rules.battle_preview import PossibleBattle, battle_preview, in_place, with_garrison
from khgame.games.kingdom.rules.combat import battle_for, battle_stances, staying_power, verdict
from khgame.games.kingdom.rules.forage import forage
from khgame.games.kingdom.rules.holding import settle
from khgame.games.kingdom.rules.losses import Inflict
from khgame.games.kingdom.rules.preview import Preview
from khgame.games.kingdom.rules.retreat import Retreat, wipe_out
from khgame.games.kingdom.rules.stacks import outside, pieces, put, take
from khgame.games.kingdom.rules.steps import Automatic, Question
from khgame.games.kingdom.state import Battle, KingdomState, March
from khgame.games.kingdom.words import force_text


def engage(state: KingdomState, intercepted: bool = False, failed_avoid: bool = False) -> None:
    """The marching force forages, and then fights the enemy outside the walls of its space."""
    march = state.marching
    battle = battle_for(march, intercepted, failed_avoid)
    state.push(DelayBattle(march.side, battle) if march.may_delay else JoinBattle(battle))
    state.push(DEPLOY)
    march.inside = False
    forage(state, march)


@frozen
class Deploy(Automatic):
    """The march is over, and its force stands in its space."""

    tag = "deploy"

    def run(self, state: KingdomState) -> None:
        march = state.marching
        put(state, march.side, march.space, march.force, march.inside)
        state.marched += march.force.leaders + march.dropped
        state.march = None


DEPLOY = Deploy()


@frozen
class DelayBattle(Question):
    tag = "delay-battle"
    topic = "Cards"
    battle: Battle

    def options(self, state: KingdomState) -> Sequence[str]:
        return ("fight", "delay") if outside(state, self.seat, self.battle.space).units else ("fight",)

    def answer(self, state: KingdomState, choice: str) -> None:
        if choice == "fight":
            state.push(JoinBattle(self.battle))
        else:
            state.delayed = self.battle
            state.record(Noted("delayed", self.seat, self.battle.space))

    def prompt(self, state: KingdomState) -> str:
        return f"Fight at {state.content.place(self.battle.space)} now, or once the other army has moved?"

    def caption(self, state: KingdomState, option: str) -> Caption:
        if option == "delay":
            return Caption("Wait for the other army", ("If it reaches this space, the two fight as one",))
        return battle_preview(state, self.seat, in_place(state, self.battle), self.tag).caption("Fight now")

    def place(self, state: KingdomState) -> str:
        return self.battle.space


def opponents(state: KingdomState, battle: Battle) -> tuple[Force, Force]:
    return outside(state, battle.attacker, battle.space), outside(state, ENEMY[battle.attacker], battle.space)


@frozen
class JoinBattle(Automatic):
    tag = "join-battle"
    battle: Battle

    def run(self, state: KingdomState) -> None:
        battle, side = self.battle, self.battle.attacker
        if not all(force.units for force in opponents(state, battle)):
            settle(state, battle.space)
            return
        state.battle = battle
        state.push(BattleCard(side), BattleCard(ENEMY[side]), CLASH)
        if not battle.sally and battle.space in state.inside:
            state.push(Sortie(side))


@frozen
class InBattle(Question):
    """A question asked while the two sides face each other."""

    topic = "Battle"

    def battle(self, state: KingdomState) -> Battle:
        assert state.battle is not None
        return state.battle

    def place(self, state: KingdomState) -> str:
        return self.battle(state).space

    def preview(self, state: KingdomState, possible: PossibleBattle) -> Preview:
        """The garrison's choice and then the attacker's card come before the defender's."""
        attacking = self.seat == possible.battle.attacker
        return battle_preview(state, self.seat, possible, f"{self.tag}:{self.seat}", garrison=False, card=attacking)


@frozen
class Sortie(InBattle):
    """The besieged may join a relieving army's battle."""

    tag = "join-relief"

    def _within(self, state: KingdomState) -> Force:
        return pieces(state, self.seat, self.place(state), inside=True)

    def options(self, state: KingdomState) -> Sequence[str]:
        return ("join", "stay") if self._within(state) else ()

    def answer(self, state: KingdomState, choice: str) -> None:
        if choice == "join":
            space, within = self.place(state), self._within(state)
            take(state, self.seat, space, within, inside=True)
            put(state, self.seat, space, within)
            state.record(Moved(self.seat, "joined", within, space))

    def prompt(self, state: KingdomState) -> str:
        return f"Do those inside {state.content.place(self.place(state))} join the battle?"

    def caption(self, state: KingdomState, option: str) -> Caption:
        alone = in_place(state, self.battle(state))
        if option == "stay":
            return self.preview(state, alone).caption("They stay inside")
        label = f"Join with {force_text(state.content, self._within(state))}"
        return self.preview(state, with_garrison(state, alone) or alone).caption(label)


@frozen
class BattleCard(InBattle, hands.Window):
    tag = "battle-card"
    timing = "battle"

    def prompt(self, state: KingdomState) -> str:
        return f"Play a battle card at {state.content.place(self.place(state))}?"

    def details(self, state: KingdomState) -> tuple[str, ...]:
        return self.preview(state, in_place(state, self.battle(state))).lines

    def caption(self, state: KingdomState, option: str) -> Caption:
        odds = self.preview(state, in_place(state, self.battle(state))).odds if option == "pass" else ()
        return evolve(super().caption(state, option), odds=odds)


@frozen
class Clash(Automatic):
    tag = "clash"

    def run(self, state: KingdomState) -> None:
        battle, content = state.battle, state.content
        assert battle is not None
        side, enemy, space = battle.attacker, ENEMY[battle.attacker], battle.space
        forces = opponents(state, battle)
        attack, defence = battle_stances(state, battle, *forces)
        dice = state.roll(), state.roll()
        inflicted = attack.result(content.charts.combat, dice[0])
        suffered = defence.result(content.charts.combat, dice[1])
        won, major = verdict(content.house, inflicted, suffered, *staying_power(state, battle, *forces))
        state.record(Fought(side, space, (attack, defence), dice, won, major))
        winner = side if won else enemy
        if major:
            take_advantage(state, winner)
            for rule in content.hooks["major_victory"]:
                rule.major_victory(state, winner, len(forces[won].units))
        state.push(
            Inflict(side, space, "outside", suffered - bonuses.amount(state, side, "protection"), "battle"),
            Inflict(enemy, space, "outside", inflicted - bonuses.amount(state, enemy, "protection"), "battle"),
            Aftermath(battle, winner, major),
            EndBattle(battle, won),
        )


CLASH = Clash()


def take_advantage(state: KingdomState, side: str) -> None:
    if state.advantage != side:
        state.advantage = side
        state.record(Noted("advantage", side))


@frozen
class Aftermath(Automatic):
    tag = "aftermath"
    battle: Battle
    winner: str
    major: bool

    def run(self, state: KingdomState) -> None:
        space, loser = self.battle.space, ENEMY[self.winner]
        if outside(state, loser, space).units:
            state.push(Retreat(loser, self.battle, self.major))
            return
        wipe_out(state, loser, space, self.major)
        if not outside(state, self.winner, space).units:
            wipe_out(state, self.winner, space, major=False)


@frozen
class EndBattle(Automatic):
    """A winning attacker takes up his march again, only to summon or besiege."""

    tag = "end-battle"
    battle: Battle
    won: bool

    def run(self, state: KingdomState) -> None:
        battle, side, space = self.battle, self.battle.attacker, self.battle.space
        state.battle = None
        bonuses.expire(state, "battle")
        settle(state, space)
        force = state.forces[side].get(space, NOBODY)
        if self.won and force.leaders and force.units and not battle.ends_activation:
            take(state, side, space, force)
            state.march = March(
                side,
                force.leaders[0],
                force,
                space,
                0,
                halted=True,
                called=battle.called,
                failed_calls=battle.failed_calls,
            )
