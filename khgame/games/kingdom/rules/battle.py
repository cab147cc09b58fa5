"""A battle, from the cards to the victor's next move."""

from collections.abc import Sequence

from attrs import frozen

from khgame.engine.log import itemise
from khgame.engine.steps import Caption
from khgame.games.kingdom.content.charts import House, Table
from khgame.games.kingdom.content.terms import ENEMY
from khgame.games.kingdom.entries import Fought, Moved, Noted, Stance
from khgame.games.kingdom.pieces import NOBODY, Force, tally
from khgame.games.kingdom.rules import bonuses, hands
from khgame.games.kingdom.rules.forage import forage
from khgame.games.kingdom.rules.holding import settle
from khgame.games.kingdom.rules.losses import Inflict
from khgame.games.kingdom.rules.retreat import Retreat, wipe_out
from khgame.games.kingdom.rules.stacks import UNLIMITED, battle_rating, outside, pieces, put, take
from khgame.games.kingdom.rules.steps import Automatic, Question
from khgame.games.kingdom.state import Battle, KingdomState, March
from khgame.games.kingdom.words import force_text, percent


@frozen
class BattleOdds:
    attacker_wins: float
    attacker_major: float
    defender_major: float
    #: Mean table results.
    attacker_inflicts: float
    defender_inflicts: float


def battle_stances(state: KingdomState, battle: Battle, attackers: Force, defenders: Force) -> tuple[Stance, Stance]:
    """How the attacker and the defender would roll."""
    charts, side = state.content.charts, battle.attacker
    attack: list[tuple[str, int]] = []
    defence: list[tuple[str, int]] = []
    edge = battle_rating(state, attackers) - battle_rating(state, defenders)
    if edge:
        (attack if edge > 0 else defence).append(("leader", abs(edge)))
    siege = state.sieges.get(battle.space)
    if siege is not None and siege.besieger != side and not battle.sally:
        attack.append(("relief", charts.battle.relief))
    if battle.intercepted:
        defence.append(("interception", charts.battle.interception))
    if battle.failed_avoid:
        defence.append(("failed to avoid", charts.battle.failed_avoid))
    return _stance(state, side, attackers, attack), _stance(state, ENEMY[side], defenders, defence)


def _stance(state: KingdomState, side: str, force: Force, modifiers: list[tuple[str, int]]) -> Stance:
    strength, table = tally(force.units).strength, state.content.charts.combat
    column = table.column(strength, bonuses.amount(state, side, "column"))
    if strength:
        column = max(column, 0)
    return Stance(strength, column, (*modifiers, *bonuses.modifiers(state, side, "battle")))


def verdict(house: House, attack: int, defence: int, attacking_steps: int, defending_steps: int) -> tuple[bool, bool]:
    """From the two table results: whether the attacker wins, and whether the victory is major."""
    attacker_gone, defender_gone = defence >= attacking_steps, attack >= defending_steps
    won = defender_gone if attacker_gone != defender_gone else attack > defence
    winner, loser = (attack, defence) if won else (defence, attack)
    return won, winner >= house.major_victory_result and winner >= house.major_victory_ratio * loser


def odds_of(
    table: Table,
    house: House,
    stances: tuple[Stance, Stance],
    steps: tuple[int, int] = (UNLIMITED, UNLIMITED),
) -> BattleOdds:
    attack, defence = ([stance.result(table, die) for die in range(1, 7)] for stance in stances)
    verdicts = [verdict(house, hit, back, *steps) for hit in attack for back in defence]
    major = verdicts.count((True, True))
    wins = major + verdicts.count((True, False))
    return BattleOdds(wins / 36, major / 36, verdicts.count((False, True)) / 36, sum(attack) / 6, sum(defence) / 6)


def _staying_power(state: KingdomState, battle: Battle, attackers: Force, defenders: Force) -> tuple[int, int]:
    """The table result that would wipe out each side."""
    return (
        tally(attackers.units).steps + bonuses.amount(state, battle.attacker, "protection"),
        tally(defenders.units).steps + bonuses.amount(state, ENEMY[battle.attacker], "protection"),
    )


def battle_odds(state: KingdomState, battle: Battle, attackers: Force, defenders: Force) -> BattleOdds:
    content, stances = state.content, battle_stances(state, battle, attackers, defenders)
    return odds_of(content.charts.combat, content.house, stances, _staying_power(state, battle, attackers, defenders))


def odds_lines(state: KingdomState, seat: str, battle: Battle, attackers: Force, defenders: Force) -> tuple[str, ...]:
    """The odds of a battle, as `seat` sees it."""
    odds = battle_odds(state, battle, attackers, defenders)
    attack, defence = battle_stances(state, battle, attackers, defenders)
    sides = [
        (attack, odds.attacker_wins, odds.attacker_major, odds.attacker_inflicts),
        (defence, 1 - odds.attacker_wins, odds.defender_major, odds.defender_inflicts),
    ]
    (own, wins, major, inflicts), (other, _, rout, suffers) = sides if seat == battle.attacker else sides[::-1]
    lines = [
        f"Battle at {own.strength} v {other.strength}: you win {percent(wins)}",
        f"Major victory {percent(major)}, major defeat {percent(rout)}",
        f"You inflict {inflicts:.1f} and suffer {suffers:.1f} on average",
    ]
    lines += [f"{who}: {itemise(s.modifiers)}" for who, s in (("Your roll", own), ("His roll", other)) if s.modifiers]
    return tuple(lines)


def battle_for(march: March, intercepted: bool = False, failed_avoid: bool = False) -> Battle:
    return Battle(
        march.space,
        march.side,
        march.came_from,
        march.by_sea,
        march.inside,
        intercepted,
        failed_avoid,
        march.failed_calls,
        march.called,
    )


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
        return Caption("Fight now", odds_lines(state, self.seat, self.battle, *opponents(state, self.battle)))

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

    def details(self, state: KingdomState) -> tuple[str, ...]:
        return odds_lines(state, self.seat, self.battle(state), *opponents(state, self.battle(state)))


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
        if option == "stay":
            return Caption("They stay inside")
        attackers, defenders = opponents(state, self.battle(state))
        attackers = attackers.plus(self._within(state), state.content.rank)
        lines = odds_lines(state, self.seat, self.battle(state), attackers, defenders)
        return Caption(f"Join with {force_text(state.content, self._within(state))}", lines)


@frozen
class BattleCard(InBattle, hands.Window):
    tag = "battle-card"
    timing = "battle"

    def prompt(self, state: KingdomState) -> str:
        return f"Play a battle card at {state.content.place(self.place(state))}?"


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
        won, major = verdict(content.house, inflicted, suffered, *_staying_power(state, battle, *forces))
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
