"""A roll on a results table. The odds that are shown and the roll that is made both come from one of these."""

from collections import Counter

from attrs import frozen

from khgame.engine.log import Modifiers, itemise, total
from khgame.norman import words
from khgame.norman.content.charts import FACES, Outcomes, Results


@frozen
class Odds:
    table: Results
    disordered: bool
    modifiers: Modifiers
    #: For a forecast: another roll that may be made instead, with the chance of that.
    otherwise: "tuple[float, Odds] | None" = None

    def outcomes(self, die: int) -> Outcomes:
        return self.table.read(self.disordered, die + total(self.modifiers))

    @property
    def chances(self) -> dict[Outcomes, float]:
        """From the best roll to the worst."""
        found = {each: count / len(FACES) for each, count in Counter(map(self.outcomes, reversed(FACES))).items()}
        if self.otherwise is None:
            return found
        share, other = self.otherwise[0], self.otherwise[1].chances
        return {each: (1 - share) * found.get(each, 0) + share * other.get(each, 0) for each in found | other}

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

    @property
    def lines(self) -> tuple[str, ...]:
        chances = "; ".join(f"{words.outcome(each)} {chance:.0%}" for each, chance in self.chances.items())
        sum_of = f"Die {total(self.modifiers):+}: {itemise(self.modifiers)}" if self.modifiers else "Die +0"
        return chances[0].upper() + chances[1:], sum_of


def named(*modifiers: tuple[str, int]) -> Modifiers:
    """Those that count."""
    return tuple([each for each in modifiers if each[1]])
