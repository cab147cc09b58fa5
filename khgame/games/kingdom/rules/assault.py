"""Assaulting a besieged stronghold."""

from collections.abc import Sequence

from khgame.engine.frozen import evolve, frozen
from khgame.engine.log import itemise
from khgame.engine.odds import Odds
from khgame.engine.steps import Caption
from khgame.engine.wording import plural
from khgame.games.kingdom.content.bundle import Content
from khgame.games.kingdom.content.terms import ENEMY
from khgame.games.kingdom.entries import Fought, Noted, Stance, combat_roll
from khgame.games.kingdom.pieces import NOBODY, Force, tally
from khgame.games.kingdom.rolls import CARD
from khgame.games.kingdom.rules import bonuses
from khgame.games.kingdom.rules.fates import roll_leader_loss
from khgame.games.kingdom.rules.holding import set_garrison, settle, storm
from khgame.games.kingdom.rules.losses import Inflict
from khgame.games.kingdom.rules.stacks import battle_rating, outside, replaced, take
from khgame.games.kingdom.rules.steps import Automatic, Question
from khgame.games.kingdom.state import KingdomState
from khgame.games.kingdom.words import percent


@frozen
class AssaultOdds:
    success: float
    #: Mean table results.
    inflicts: float
    suffers: float


def change_resistance(state: KingdomState, space: str, by: int) -> None:
    siege = state.sieges[space]
    now = max(siege.resistance + by, 0)
    if now != siege.resistance:
        state.sieges = replaced(state.sieges, space, evolve(siege, resistance=now))
        state.record(Noted("resistance", siege.besieger, space, now))


def garrison_steps(state: KingdomState, space: str) -> int:
    return 1 if space in state.low else 2


def assault_stances(
    state: KingdomState, side: str, space: str, besiegers: Force, within: Force, resistance: int
) -> tuple[Stance, Stance]:
    charts = state.content.charts
    edge = battle_rating(state, besiegers) - battle_rating(state, within)
    leader = (("better leader", charts.assault.better_leader),)
    attack = (leader if edge > 0 else ()) + bonuses.modifiers(state, side, "assault")
    defence = (("besieged", charts.assault.besieged), *(leader if edge < 0 else ()))
    defence += bonuses.modifiers(state, ENEMY[side], "assault")
    strength = tally(besiegers.units).strength
    held = tally(within.units).strength + garrison_steps(state, space)
    return (
        Stance(strength, charts.combat.column(strength, -resistance), attack),
        Stance(held, charts.combat.column(held), defence),
    )


def carries(content: Content, inflicted: int, suffered: int, attacking_steps: int, defending_steps: int) -> bool:
    """An assault succeeds by inflicting a loss and double what it takes, or by leaving no defender."""
    if suffered >= attacking_steps or not inflicted:
        return False
    return inflicted >= content.house.assault_ratio * suffered or inflicted >= defending_steps


def assault_odds(
    state: KingdomState, side: str, space: str, besiegers: Force, within: Force, resistance: int
) -> AssaultOdds:
    content, table = state.content, state.content.charts.combat
    attack, defence = assault_stances(state, side, space, besiegers, within, resistance)
    inflicted = [attack.result(table, die) for die in range(1, 7)]
    suffered = [defence.result(table, die) for die in range(1, 7)]
    steps = tally(besiegers.units).steps, tally(within.units).steps + garrison_steps(state, space)
    wins = sum([carries(content, hit, back, *steps) for hit in inflicted for back in suffered])
    return AssaultOdds(wins / 36, sum(inflicted) / 6, sum(suffered) / 6)


def why_no_assault(state: KingdomState, side: str, space: str, ops: int) -> str | None:
    besiegers = outside(state, side, space)
    if not besiegers.leaders:
        return "The besiegers have no leader"
    if state.content.leaders[besiegers.leaders[0]].strategy > ops:
        return "The card's OPs are under the commander's strategy rating"
    if state.content.charts.combat.column(tally(besiegers.units).strength, -state.sieges[space].resistance) < 0:
        return "Resistance shifts the besiegers off the Combat Table"
    return bonuses.forbidden(state, side, "assaulting")


def assault_caption(state: KingdomState, side: str, space: str, answered: bool) -> Caption:
    """`answered` is whether the besieged have had their chance to play a siege event."""
    sides = outside(state, side, space), state.inside.get(space, NOBODY), state.sieges[space].resistance
    odds = assault_odds(state, side, space, *sides)
    lines = [
        f"You inflict {odds.inflicts:.1f} and suffer {odds.suffers:.1f} on average",
        "Failure adds 1 to its resistance",
    ]
    if not answered and state.hands[ENEMY[side]]:
        lines.append("He may first answer with a siege event")
    roll = combat_roll("assault", side, space, *assault_stances(state, side, space, *sides))
    typed = Odds({"success": odds.success}, (roll,), (CARD,) * (not answered), "assault" if answered else "target")
    label = "Assault" if answered else f"Assault {state.content.place(space)}"
    return Caption(f"{label}: {percent(odds.success)}", tuple(lines), space, unsafe=not odds.success, odds=(typed,))


@frozen
class Assault(Question):
    tag = "assault"
    topic = "Sieges"
    space: str
    ops: int

    def options(self, state: KingdomState) -> Sequence[str]:
        if self.space not in state.sieges or why_no_assault(state, self.seat, self.space, self.ops):
            return ()
        return "assault", "wait"

    def _sides(self, state: KingdomState) -> tuple[Force, Force, int]:
        within = state.inside.get(self.space, NOBODY)
        return outside(state, self.seat, self.space), within, state.sieges[self.space].resistance

    def answer(self, state: KingdomState, choice: str) -> None:
        if choice == "wait":
            return
        side, space, table = self.seat, self.space, state.content.charts.combat
        besiegers, within, factor = self._sides(state)
        attack, defence = assault_stances(state, side, space, besiegers, within, factor)
        dice = state.roll(), state.roll()
        inflicted, suffered = attack.result(table, dice[0]), defence.result(table, dice[1])
        units = tally(within.units).steps
        won = carries(
            state.content,
            inflicted,
            suffered,
            tally(besiegers.units).steps,
            units + garrison_steps(state, space),
        )
        state.record(Fought(side, space, (attack, defence), dice, won, assault=True))
        state.push(
            Inflict(side, space, "outside", suffered, "assault"),
            Inflict(ENEMY[side], space, "inside", units if won else inflicted, "assault"),
            AfterAssault(side, space, won, garrison_hit=inflicted > units),
        )

    def odds(self, state: KingdomState) -> AssaultOdds:
        return assault_odds(state, self.seat, self.space, *self._sides(state))

    def prompt(self, state: KingdomState) -> str:
        return f"Assault {state.content.place(self.space)}?"

    def caption(self, state: KingdomState, option: str) -> Caption:
        if option == "wait":
            return Caption("Wait")
        return assault_caption(state, self.seat, self.space, answered=True)

    def details(self, state: KingdomState) -> tuple[str, ...]:
        stances = assault_stances(state, self.seat, self.space, *self._sides(state))
        table = state.content.charts.combat
        lines = (
            ", ".join(filter(None, (f"{who}: {stance.text(table)}", itemise(stance.modifiers))))
            for who, stance in zip(("Besiegers", "Besieged"), stances, strict=True)
        )
        factor = state.sieges[self.space].resistance
        return (
            f"Resistance {factor}" + f": the besiegers shift {plural(factor, 'column')} left" * bool(factor),
            *lines,
        )

    def place(self, state: KingdomState) -> str:
        return self.space


@frozen
class AfterAssault(Automatic):
    tag = "after-assault"
    side: str
    space: str
    won: bool
    garrison_hit: bool

    def run(self, state: KingdomState) -> None:
        side, space = self.side, self.space
        besiegers = outside(state, side, space)
        if self.won:
            storm(state, side, space, besiegers)
        else:
            if self.garrison_hit and space not in state.low:
                set_garrison(state, space, low=True)
            change_resistance(state, space, +1)
            if not besiegers.units:
                take(state, side, space, besiegers)
                roll_leader_loss(state, side, space, besiegers.leaders)
        settle(state, space)
