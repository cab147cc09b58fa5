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

    def outcomes(self, die: int) -> Outcomes:
        return self.table.read(self.disordered, die + total(self.modifiers))

    @property
    def chances(self) -> dict[Outcomes, float]:
        """From the best roll to the worst."""
        return {each: count / len(FACES) for each, count in Counter(map(self.outcomes, reversed(FACES))).items()}

    @property
    def headline(self) -> str:
        chances = self.chances.items()
        hurt = sum(chance for each, chance in chances if any(not part.startswith("attacker") for part in each))
        risk = sum(chance for each, chance in chances if "attacker-disordered" in each)
        return f"hurts {hurt:.0%}" + (f", risk {risk:.0%}" if risk else "")

    @property
    def lines(self) -> tuple[str, ...]:
        chances = "; ".join(f"{words.outcome(each)} {chance:.0%}" for each, chance in self.chances.items())
        sum_of = f"Die {total(self.modifiers):+}: {itemise(self.modifiers)}" if self.modifiers else "Die +0"
        return chances[0].upper() + chances[1:], sum_of


def named(*modifiers: tuple[str, int]) -> Modifiers:
    """Those that count."""
    return tuple([each for each in modifiers if each[1]])
