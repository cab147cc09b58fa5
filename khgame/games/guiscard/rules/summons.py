"""A group's actions at a place: summoning it, with all that may follow, and recruiting."""

from collections import Counter
from collections.abc import Sequence
from functools import lru_cache
from itertools import combinations_with_replacement, product

from khgame.engine.frozen import frozen
from khgame.engine.log import total
from khgame.engine.odds import Odds
from khgame.engine.steps import Caption, Refusal, arguments
from khgame.engine.wording import plural
from khgame.games.guiscard import words
from khgame.games.guiscard.content.charts import D10, Hostility
from khgame.games.guiscard.content.men import Man
from khgame.games.guiscard.content.terms import BANDS, DENIER, FANATICAL, MOST_MEN, NOBODY, PRAGMATIC
from khgame.games.guiscard.entries import HURT, Noted, Summoned
from khgame.games.guiscard.rules import aftermath, hostility, places
from khgame.games.guiscard.rules.aftermath import MOVER, OTHER
from khgame.games.guiscard.rules.fight import sequence as fights
from khgame.games.guiscard.rules.meetings import Resume
from khgame.games.guiscard.rules.steps import DONE, Automatic, Question
from khgame.games.guiscard.state import NONE, Group, GuiscardState, Meeting
from khgame.hexes.grid import Hex

SUBMISSION, TRIBUTE, ASSAULT, WAIT, LOOT = "submission", "tribute", "assault", "wait", "loot"
#: The total at which a place submits; the turns of a truce after this one; and the faces of the summons' die.
SUBMITS, TRUCE, D6 = 10, 2, range(1, 7)


def why_not_summon(state: GuiscardState, group: Group, place: str) -> str | None:
    """Of a foreign place."""
    if not group.prestige:
        return "It takes a commander."
    if places.allied(state, group.seat, state.places[place].owner):
        return "You have a pact."
    if places.under_truce(state, place, group.seat):
        return f"You have a truce with it, to the end of turn {state.places[place].truces[group.seat]}."
    if f"summon:{group.seat}:{place}" in state.used:
        return "You have summoned it this turn."
    return None if places.can_press(state, group, place) else "It takes half as many men as it has defenders."


def works_after(state: GuiscardState, group: Group, place: str) -> int:
    """Those that a summons would count."""
    holding = state.places[place]
    return holding.works + (not group.hungry) if holding.besieger == group.seat else 0


def works_bonus(state: GuiscardState, place: str, works: int) -> int:
    return works * (1 if state.content.scenario.places[place].harbour else 2)


@lru_cache(maxsize=512)
def totals(chart: Hostility, own: int, other: int, bonus: int) -> dict[tuple[int, int], float]:
    """For the two modifiers of hostility, the chance of each band of the summoner's with each total, from 0 to 10."""
    levels = ((chart.level(one + own), chart.level(two + other), die) for one, two, die in product(D10, D10, D6))
    counts = Counter((chart.band(one), min(max(die + one - two + bonus, 0), SUBMITS)) for one, two, die in levels)
    return {key: count / counts.total() for key, count in counts.items()}


def preview(state: GuiscardState, group: Group, place: str) -> Caption:
    own, other = hostility.of_group(group), hostility.of_place(state, place)
    added = (total(hostility.modifiers(state, *pair)) for pair in ((own, other), (other, own)))
    works = works_after(state, group, place)
    rolls = totals(state.content.charts.hostility, *added, works_bonus(state, place, works))
    chances = {
        "submits": sum(chance for (_, made), chance in rolls.items() if made == SUBMITS),
        "pays tribute": sum(chance for (_, made), chance in rolls.items() if 0 < made < SUBMITS),
    }
    able = sum(chance for (band, _), chance in rolls.items() if hostility.may_attack(band, own.men, other.men))
    dug = f", and {plural(works, 'work')}" * bool(works)
    details = (
        f"{other.men} defenders{dug}: {words.chances(chances) or 'it offers nothing'}.",
        *[f"You would be too pragmatic to assault {1 - able:.0%} of the time."] * (able < 0.995),
    )
    odds = Odds(chances), hostility.preview(state, own, other), hostility.preview(state, other, own)
    return Caption(f"Summon {other.name}", details, group.hex, odds=odds)


def summon(state: GuiscardState, group: Group, place: str) -> None:
    works, own, other = works_after(state, group, place), hostility.of_group(group), hostility.of_place(state, place)
    state.used |= {f"summon:{group.seat}:{place}"}
    state.change_place(place, works=works)
    levels = hostility.test(state, own, other), hostility.test(state, other, own)
    added = tuple(
        each for each in (("hostility", levels[0] - levels[1]), ("works", works_bonus(state, place, works))) if each[1]
    )
    die, band = state.roll(len(D6)), state.content.charts.hostility.band
    state.record(Summoned(group.seat, place, die, added))
    state.meeting = Meeting(
        "summons",
        group.hex,
        group.number,
        (group.seat, other.seat),
        (own.men, other.men),
        group.hex,
        0,
        (band(levels[0]), band(levels[1])),
    )
    state.push(Terms(group.seat, place, die + total(added)), Resume(None))


def tribute(state: GuiscardState, place: str, made: int) -> int:
    return state.content.charts.settlements.offer(made) * state.places[place].level * DENIER // 100


def assault(state: GuiscardState, place: str) -> None:
    meeting, content, holding = state.met, state.content, state.places[place]
    sides = [
        [(man, group.number) for group in aftermath.party(state, which) for man in group.men]
        for which in (MOVER, OTHER)
    ]
    sides[OTHER] += [(man, NONE) for man in content.militia(place, holding.level)]
    state.push(AfterAssault(place))
    fights.begin(state, content.scenario.places[place].kind, holding.works, meeting.seats, meeting.bands, sides)


def _wait(state: GuiscardState, seat: str, place: str) -> None:
    about = state.content.scenario.places[place]
    if about.walled and state.places[place].besieger != seat:
        state.change_place(place, besieger=seat, works=0)
        state.record(Noted(seat, "siege", f"{about.name} is besieged", about.hex, HURT))


@frozen
class PlaceQuestion(Question):
    topic = "Summoning a place"
    at: str

    def place(self, state: GuiscardState) -> Hex:
        return state.content.scenario.places[self.at].hex

    def _name(self, state: GuiscardState) -> str:
        return state.content.scenario.places[self.at].name

    def _falls(self, state: GuiscardState, tenths: int) -> str:
        level, lost = state.places[self.at].level, places.levels_lost(state, self.at, tenths)
        falls = f"Its level falls from {level} to {level - lost}, and regains 1 in each even turn."
        return falls if lost else "Its level stands."


@frozen
class Terms(PlaceQuestion):
    tag = "terms"
    #: The total of the summons.
    made: int

    def _may_assault(self, state: GuiscardState) -> bool:
        return hostility.may_attack(state.met.bands[MOVER], *state.met.men)

    def options(self, state: GuiscardState) -> Sequence[str]:
        return [
            *[SUBMISSION] * (self.made >= SUBMITS),
            *[TRIBUTE] * (self.made > 0),
            *[ASSAULT] * self._may_assault(state),
            WAIT,
        ]

    def answer(self, state: GuiscardState, choice: str) -> None:
        if choice == SUBMISSION:
            places.take(state, state.met.mover, self.seat, self.at, choice)
            state.push(*aftermath.withdrawals(state, OTHER))
        elif choice == TRIBUTE:
            paid = tribute(state, self.at, self.made)
            places.extort(state, self.seat, self.at, paid)
            truces = {**state.places[self.at].truces, self.seat: state.turn + TRUCE}
            state.change_place(self.at, truces=truces, besieger=NOBODY, works=0)
            state.record(
                Noted(
                    self.seat,
                    choice,
                    f"{self._name(state)} pays {words.money(paid)} for a truce",
                    self.place(state),
                    HURT,
                )
            )
        elif choice == ASSAULT:
            assault(state, self.at)
        else:
            _wait(state, self.seat, self.at)

    def prompt(self, state: GuiscardState) -> str:
        offer, (own, other) = state.content.charts.settlements.offer(self.made), state.met.bands
        return (
            f"{self._name(state)} offers {f'{offer}%' if offer else 'nothing'}. You are {BANDS[own]}, and it is"
            f" {BANDS[other]}."
        )

    def caption(self, state: GuiscardState, option: str) -> Caption:
        content, (own, other) = state.content, state.met.men
        if option == SUBMISSION:
            return Caption("Take its submission", ("It is yours, whole.",))
        if option == TRIBUTE:
            paid = tribute(state, self.at, self.made)
            truce = f"To the end of turn {state.turn + TRUCE} you eat there, and cannot summon it."
            return Caption(f"Take {words.money(paid)} in tribute", (f"{self._falls(state, paid)} {truce}",))
        if option == ASSAULT:
            works = ("", " Its gates are broken.", " Its walls are breached.")[min(state.places[self.at].works, 2)]
            return Caption(
                f"Assault, {own} against {other}",
                (f"It has {words.make_up(content, content.ranked(places.defenders(state, self.at)))}.{works}",),
            )
        if not content.scenario.places[self.at].walled:
            return Caption("Wait")
        bonus = works_bonus(state, self.at, 1)
        return Caption("Besiege it", (f"Each later summons adds a work: +{bonus} to the roll, and a way in.",))

    def refusals(self, state: GuiscardState) -> Sequence[Refusal]:
        return [Refusal("Assault", "A pragmatic commander needs twice their men.")] * (not self._may_assault(state))


@frozen
class AfterAssault(Automatic):
    tag = "after-assault"
    place: str

    def run(self, state: GuiscardState) -> None:
        meeting, loser = state.met, aftermath.after_fight(state, MOVER)
        if loser == OTHER:
            places.take(state, meeting.mover, meeting.seats[MOVER], self.place, ASSAULT)
            state.push(Loot(meeting.seats[MOVER], self.place), *aftermath.withdrawals(state, OTHER))
        elif state.fighting.ending == "drew off":
            _wait(state, meeting.seats[MOVER], self.place)
        else:
            state.push(*aftermath.withdrawals(state, MOVER))


def loot(state: GuiscardState, place: str) -> int:
    return state.content.charts.settlements.loot[state.places[place].level - 1] * DENIER


@frozen
class Loot(PlaceQuestion):
    tag = "loot"

    def options(self, state: GuiscardState) -> Sequence[str]:
        return (LOOT,) if state.met.bands[MOVER] == FANATICAL else ("spare", LOOT)

    def answer(self, state: GuiscardState, choice: str) -> None:
        if choice == LOOT:
            taken = loot(state, self.at)
            places.extort(state, self.seat, self.at, taken)
            state.record(
                Noted(
                    self.seat, choice, f"{self._name(state)} is looted of {words.money(taken)}", self.place(state), HURT
                )
            )

    def prompt(self, state: GuiscardState) -> str:
        return f"{self._name(state)} is yours. Loot it?"

    def caption(self, state: GuiscardState, option: str) -> Caption:
        taken = loot(state, self.at)
        if option != LOOT:
            return Caption("Spare it")
        return Caption(f"Loot {words.money(taken)}", (self._falls(state, taken),))


def levies(state: GuiscardState, group: Group, place: str) -> list[tuple[str, ...]]:
    """Each set of men that a group could recruit there."""
    holding, chart = state.places[place], state.content.charts.settlements
    town = state.content.scenario.places[place].kind in ("town", "port", "city")
    if not (town and group.prestige) or holding.besieger or f"recruit:{place}" in state.used:
        return []
    sizes = range(1, min(chart.recruits[holding.level - 1], MOST_MEN - len(group.men)) + 1)
    sets = (men for size in sizes for men in combinations_with_replacement(sorted(chart.prices), size))
    return [men for men in sets if price(state, men) <= state.purses[group.seat]]


def price(state: GuiscardState, troops: Sequence[str]) -> int:
    return sum(map(state.content.charts.settlements.prices.__getitem__, troops))


def seek_recruits(state: GuiscardState, group: Group, place: str) -> None:
    if state.places[place].owner != group.seat:
        level = hostility.test(state, hostility.of_group(group), hostility.of_place(state, place))
        if state.content.charts.hostility.band(level) != PRAGMATIC:
            state.record(Noted(group.seat, "spurned", f"{group.name} is too hostile to find recruits", group.hex))
            return
    state.push(Recruit(group.seat, place, group.number))


@frozen
class Recruit(PlaceQuestion):
    tag = "recruit"
    topic = "Recruiting"
    group: int

    def options(self, state: GuiscardState) -> Sequence[str]:
        return [*["men:" + ":".join(men) for men in reversed(levies(state, state.group(self.group), self.at))], DONE]

    def answer(self, state: GuiscardState, choice: str) -> None:
        if choice != DONE:
            group, men = state.group(self.group), tuple(map(Man, arguments(choice)))
            state.used |= {f"recruit:{self.at}"}
            state.pay(self.seat, -price(state, arguments(choice)))
            state.change(self.group, men=group.men + men)
            text = f"{group.name} recruits {words.make_up(state.content, men)} at {self._name(state)}"
            state.record(
                Noted(
                    self.seat,
                    "recruit" if state.places[self.at].owner == self.seat else "recruit-abroad",
                    text,
                    group.hex,
                )
            )

    def prompt(self, state: GuiscardState) -> str:
        return f"Recruit at {self._name(state)}. You have {words.money(state.purses[self.seat])}."

    def caption(self, state: GuiscardState, option: str) -> Caption:
        if option == DONE:
            return Caption("Nobody")
        troops = arguments(option)
        return Caption(f"{words.make_up(state.content, map(Man, troops))}: {words.money(price(state, troops))}")
