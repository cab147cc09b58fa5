"""Fits the formula by which Guiscard's bots foresee a fight, and writes data/guiscard/fights.toml.

    .venv/bin/python scripts/fit_guiscard_fights.py --fights 4000

Random companies and militias fight on drill. Each figure is then moved in turn, while that foretells them better.
"""

import argparse
import os
from functools import partial
from math import log
from random import Random

from attrs import evolve

from khgame import catalog
from khgame.games.guiscard.bot import estimates
from khgame.games.guiscard.bot.estimates import Estimates, Fitted, Walls
from khgame.games.guiscard.content.men import Man, company, militia
from khgame.games.guiscard.rules.fight import sequence
from khgame.games.guiscard.state import GuiscardState
from khgame.lab.batch import each_seed

START = Fitted(0.6, 0.1, 0.4, 0.5, 6, 0, 0, 0, 0.3, 0, 0, 0, 0)
OPEN = "flat", "road", "mountain", "forest", "river", "village", "priory"


def play(walled, seed):
    content, random = catalog.open_scenario("popes-war")[1], Random(seed)
    sheet = random.choice(("castle", "town", "port", "city") if walled else OPEN)

    def band(men):
        some = [
            Man("commander", False, "A", 5),
            *company(content.charts, random.choice(list(content.charts.peoples)), men),
        ]
        return [evolve(man, wounded=random.random() < 0.1) for man in some]

    if walled or sheet in ("village", "priory"):
        defenders = militia(content.charts, sheet, random.randint(2, 8)) + band(random.randint(3, 9)) * (
            random.random() < 0.3
        )
    else:
        defenders = band(random.randint(3, 24))
    attackers = band(min(max(round(len(defenders) * random.uniform(0.6, 2 if walled else 1.3)), 3), 29))
    state, works, bands = (
        GuiscardState(key=str(seed)),
        random.randrange(3) if walled else None,
        (random.randrange(4), random.randrange(4)),
    )
    state.content = content
    sequence.begin(
        state,
        sheet,
        works or 0,
        content.seats[:2],
        bands,
        [[(man, 0) for man in men] for men in (attackers, defenders)],
    )
    return attackers, defenders, Walls(sheet, works) if walled else None, bands, sequence.run_on_drill(state).loser


def miss(fitted, walled, fights):
    made, total = Estimates(catalog.open_scenario("popes-war")[1], {walled: fitted}), 0
    for attackers, defenders, walls, bands, won in fights:
        chance = made.winning(made.strength(attackers, walled), made.strength(defenders, walled), walls, bands)
        total -= log(max(chance if won else 1 - chance, 1e-6))
    return total / len(fights)


def fit(walled, fights):
    best, least = START, miss(START, walled, fights)
    for step in (0.4, 0.2, 0.1, 0.05):
        improved = True
        while improved:
            improved = False
            for name, sign in ((name, sign) for name in Fitted._fields for sign in (1, -1)):
                tried = best._replace(**{name: getattr(best, name) + sign * step * (3 if name == "slope" else 1)})
                if min(tried[:4]) >= 0 and (missed := miss(tried, walled, fights)) < least - 2e-4:
                    best, least, improved = tried, missed, True
    print(f"{'Walled' if walled else 'Open'}: a log loss of {least:.3f}, where a coin's is 0.693.")
    return best


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--fights", type=int, default=4000, help="in the open, and as many at walls")
    parser.add_argument("--jobs", type=int, default=os.cpu_count())
    args, lines = parser.parse_args(), ["# Written by scripts/fit_guiscard_fights.py, for bot/estimates.py."]
    for name, walled in (("open", False), ("walled", True)):
        fitted = fit(walled, list(each_seed(partial(play, walled), range(args.fights), args.jobs)))
        lines += ["", f"[{name}]", *(f"{key} = {value:.2f}" for key, value in fitted._asdict().items())]
    estimates.FILE.write_text("\n".join(lines) + "\n", encoding="utf-8")


if __name__ == "__main__":
    main()
