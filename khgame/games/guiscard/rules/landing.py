"""Newcomers: ransomed commanders, deputies, hired companies and the scenario's later forces."""

from collections.abc import Sequence

from khgame.engine.frozen import evolve, frozen
from khgame.engine.steps import Caption, argument
from khgame.games.guiscard import words
from khgame.games.guiscard.content.men import Man
from khgame.games.guiscard.content.terms import COMMANDER, DENIER, MOST_MEN
from khgame.games.guiscard.entries import HURT, Noted
from khgame.games.guiscard.rules import places
from khgame.games.guiscard.rules.steps import DONE, Automatic, Question
from khgame.games.guiscard.state import Arrival, Captive, GuiscardState

_DEPUTY = 2


def landing_place(state: GuiscardState, seat: str, wanted: str | None = None) -> str | None:
    about, known = state.content.campaign.seats[seat], state.content.scenario.places
    open = [
        id
        for id, holding in state.places.items()
        if holding.owner == seat
        and (
            (about.fleet and known[id].harbour and known[id].walled)
            or not places.foreign_group_at(state, seat, known[id].hex)
        )
    ]
    wanted = wanted or about.home
    return (
        wanted
        if wanted in open
        else max(open, key=lambda id: (state.places[id].level, -int(known[id].hex)), default=None)
    )


@frozen
class Land(Question):
    """With nowhere to land, they try again next turn."""

    tag = "land"
    topic = "Newcomers"
    batched = True
    arrival: Arrival

    def _hex(self, state: GuiscardState) -> str | None:
        place = landing_place(state, self.seat, self.arrival.place)
        return place and state.content.scenario.places[place].hex

    def options(self, state: GuiscardState) -> Sequence[str]:
        if (hex := self._hex(state)) is None:
            return ("wait",)
        room = MOST_MEN - len(self.arrival.men)
        return [
            "new",
            *[f"join:{each.number}" for each in state.groups_at(hex, self.seat) if 0 < len(each.men) <= room],
        ]

    def answer(self, state: GuiscardState, choice: str) -> None:
        men = state.content.ranked(self.arrival.men)
        if (hex := self._hex(state)) is None:
            state.due += (self.arrival,)
            return
        if choice == "new":
            number = state.add_group(self.seat, hex, men).number
        else:
            state.change(number := int(argument(choice)), men=state.group(number).men + men)
        who = (
            f"{men[0].name}{f' and {words.men(len(men) - 1)}' * (len(men) > 1)}" if men[0].name else words.men(len(men))
        )
        state.record(
            Noted(
                self.seat, "landed", f"At {state.content.hex_name(hex)}, {who} come{'s' * (len(men) == 1)} in", hex, 2
            )
        )
        places.seize_convoys(state, number)
        places.lift_sieges(state)

    def prompt(self, state: GuiscardState) -> str:
        return f"Newcomers at {state.content.hex_name(self._hex(state) or '')}."

    def details(self, state: GuiscardState) -> tuple[str, ...]:
        return (words.make_up(state.content, state.content.ranked(self.arrival.men)),)

    def place(self, state: GuiscardState) -> str | None:
        return self._hex(state)

    def caption(self, state: GuiscardState, option: str) -> Caption:
        if option == "new":
            return Caption("Form a group of their own")
        group = state.group(int(argument(option)))
        return Caption(f"Join {group.name}, with {words.men(len(group.men))}")


def land(state: GuiscardState, seat: str, men: Sequence[Man]) -> None:
    state.push(Land(seat, Arrival(seat, state.content.campaign.seats[seat].home, tuple(men))))


def captives_of(state: GuiscardState, seat: str) -> list[Captive]:
    """An option counts among these, so that another seat's ransom does not change what it means."""
    return [each for each in state.captives if each.seat == seat]


@frozen
class Ransom(Question):
    tag = "ransom"
    topic = "Newcomers"

    def options(self, state: GuiscardState) -> Sequence[str]:
        own = enumerate(each.man for each in captives_of(state, self.seat))
        able = [f"ransom:{at}" for at, man in own if man.prestige * DENIER <= state.purses[self.seat]]
        return [DONE, *able] if able and landing_place(state, self.seat) else ()

    def answer(self, state: GuiscardState, choice: str) -> None:
        if choice != DONE:
            captive = captives_of(state, self.seat)[int(argument(choice))]
            at = state.captives.index(captive)
            state.captives = state.captives[:at] + state.captives[at + 1 :]
            state.pay(self.seat, -captive.man.prestige * DENIER)
            state.pay(captive.captor, captive.man.prestige * DENIER)
            text = f"{captive.man.name} is ransomed for {words.money(captive.man.prestige * DENIER)}"
            state.record(Noted(self.seat, "ransom", text, weight=HURT))
            state.push(self)
            land(state, self.seat, [evolve(captive.man, wounded=False)])

    def prompt(self, state: GuiscardState) -> str:
        return f"Ransom a commander? You have {words.money(state.purses[self.seat])}."

    def caption(self, state: GuiscardState, option: str) -> Caption:
        if option == DONE:
            return Caption("No ransom", ("Each commander who is held at the end scores 2 for his captor.",))
        captive = captives_of(state, self.seat)[int(argument(option))]
        cost = f"{words.money(captive.man.prestige * DENIER)} to {state.content.seat_name(captive.captor)}"
        return Caption(f"Ransom {captive.man.name}", (f"It pays {cost}.",))


@frozen
class Deputy(Automatic):
    tag = "deputy"
    seat: str

    def run(self, state: GuiscardState) -> None:
        waiting = (man.prestige for each in state.due if each.seat == self.seat for man in each.men)
        if not (
            self.seat in state.out
            or any(each.prestige for each in state.groups if each.seat == self.seat)
            or any(waiting)
        ):
            land(state, self.seat, [Man(COMMANDER, False, f"The {self.seat.title()} deputy", _DEPUTY)])
