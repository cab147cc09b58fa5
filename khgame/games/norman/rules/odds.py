"""The odds of a roll on a results table. Those that are shown and the roll that is made both come from here."""

from collections.abc import Iterable, Sequence
from math import prod
from typing import Self

from khgame.engine.frozen import frozen
from khgame.engine.log import Modifiers, itemise, total
from khgame.engine.odds import Odds, Roll
from khgame.games.norman import words
from khgame.games.norman.content.charts import FACES, Outcome, Outcomes, Results, Row

#: An attack whose risk is more than this many times its chance to hurt is never the default.
_RASH = 2


@frozen
class TableOdds:
    table: Results
    disordered: bool
    modifiers: Modifiers
    #: For a forecast: what may in the end be rolled, each with its chance. The fields above are then the plain case.
    cases: "tuple[tuple[float, TableOdds], ...]" = ()
    #: In such a case, that an attacker was hurt on the way in.
    shaken: bool = False
    #: In such a case, whether it comes to a roll at all.
    rolled: bool = True
    #: For a shot: the chance that return fire hurts the firer.
    reply: float = 0

    @classmethod
    def certain(cls, *outcomes: Outcome) -> Self:
        """A case that is settled with no roll."""
        rows = (Row(0, outcomes),)
        return cls(Results(rows, rows), False, (), rolled=False)

    def outcomes(self, die: int) -> Outcomes:
        return self.table.read(self.disordered, die + total(self.modifiers))

    @property
    def rolls(self) -> "list[TableOdds]":
        """Each roll that may be made."""
        return [case for _, case in self.cases or ((1, self),) if case.rolled]

    @property
    def chances(self) -> dict[Outcomes, float]:
        """From the best roll to the worst."""
        found: dict[Outcomes, float] = {}
        for die in reversed(FACES):
            for chance, case in self.cases or ((1, self),):
                outcomes = case.outcomes(die)
                if case.shaken and "attacker-disordered" not in outcomes:
                    outcomes = ("attacker-disordered", *outcomes)
                found[outcomes] = found.get(outcomes, 0) + chance / len(FACES)
        return found

    @property
    def harm(self) -> float:
        """The chance that anything befalls the defender."""
        return sum(chance for each, chance in self.chances.items() if not all("attacker" in part for part in each))

    @property
    def rout(self) -> float:
        """The chance that the defender is retired or eliminated."""
        return sum(chance for each, chance in self.chances.items() if "retired" in each or "eliminated" in each)

    @property
    def risk(self) -> float:
        """The chance that an attacker is disordered, or worse."""
        return sum(
            chance if "attacker-disordered" in each else chance * self.reply for each, chance in self.chances.items()
        )

    @property
    def rash(self) -> bool:
        harm = self.harm
        return not harm or round(self.risk - _RASH * harm, 6) > 0

    @property
    def headline(self) -> str:
        return words.headline(self.harm, self.risk)

    def preview(self, rolls: Iterable[Roll] = (), unless: Iterable[str] = ()) -> Odds:
        return Odds({"hurts": self.harm, "risk": self.risk}, tuple(rolls), tuple(unless))

    @property
    def lines(self) -> tuple[str, ...]:
        chances = "; ".join(f"{words.outcome(each)} {words.percent(chance)}" for each, chance in self.chances.items())
        sum_of = f"Die {total(self.modifiers):+}: {itemise(self.modifiers)}" if self.modifiers else "Die +0"
        totals = {total(each.modifiers) for each in self.rolls} - {total(self.modifiers)}
        if totals:
            low, high = min(totals), max(totals)
            sum_of += f". It may become {low:+}" + f" to {high:+}" * (high != low)
        return chances[0].upper() + chances[1:], sum_of


def risk_in_all(fights: Sequence[TableOdds]) -> float:
    """For a unit that must attack two enemies: it has a roll against each, but comes in only once."""
    arrives = 1 - min(sum(chance for chance, case in each.cases if case.shaken) for each in fights)
    if len(fights) == 1 or arrives <= 0:
        return fights[0].risk
    return 1 - prod(1 - each.risk for each in fights) / arrives ** (len(fights) - 1)


def named(*modifiers: tuple[str, int]) -> Modifiers:
    """Those that count."""
    return tuple([each for each in modifiers if each[1]])
