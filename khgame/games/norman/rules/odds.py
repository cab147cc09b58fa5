"""A roll on a results table. The odds that are shown and the roll that is made both come from one of these."""

from attrs import frozen

from khgame.engine import odds
from khgame.engine.log import Modifiers, itemise, total
from khgame.games.norman import words
from khgame.games.norman.content.charts import FACES, Outcomes, Results


@frozen
class Odds:
    table: Results
    disordered: bool
    modifiers: Modifiers
    #: For a forecast: the rolls that may in the end be made, each with its chance.
    cases: "tuple[tuple[float, Odds], ...]" = ()
    #: In such a case, that an attacker was disordered on the way in.
    shaken: bool = False

    def outcomes(self, die: int) -> Outcomes:
        return self.table.read(self.disordered, die + total(self.modifiers))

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
    def risk(self) -> float:
        return sum(chance for each, chance in self.chances.items() if "attacker-disordered" in each)

    @property
    def headline(self) -> str:
        return f"hurts {self.harm:.0%}" + (f", risk {self.risk:.0%}" if self.risk else "")

    def preview(self) -> odds.Odds:
        return odds.Odds({"hurts": self.harm, "risk": self.risk})

    @property
    def lines(self) -> tuple[str, ...]:
        chances = "; ".join(f"{words.outcome(each)} {chance:.0%}" for each, chance in self.chances.items())
        sum_of = f"Die {total(self.modifiers):+}: {itemise(self.modifiers)}" if self.modifiers else "Die +0"
        return chances[0].upper() + chances[1:], sum_of


def named(*modifiers: tuple[str, int]) -> Modifiers:
    """Those that count."""
    return tuple([each for each in modifiers if each[1]])
