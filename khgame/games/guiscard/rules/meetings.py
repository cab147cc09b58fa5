"""A group steps toward another seat's: going inside, hostility, attacking and refusing combat."""

from collections.abc import Sequence

from khgame.engine.frozen import evolve, frozen
from khgame.engine.steps import Caption
from khgame.games.guiscard import words
from khgame.games.guiscard.content.men import Man
from khgame.games.guiscard.content.terms import BANDS, FANATICAL, WARLIKE
from khgame.games.guiscard.entries import HURT, Noted
from khgame.games.guiscard.rules import aftermath, flight, hostility, places, routes
from khgame.games.guiscard.rules.aftermath import MOVER, OTHER
from khgame.games.guiscard.rules.fight import sequence as fights
from khgame.games.guiscard.rules.hostility import Party
from khgame.games.guiscard.rules.steps import Automatic, Question
from khgame.games.guiscard.state import GuiscardState, Meeting
from khgame.hexes.grid import Hex

ATTACK, HOLD, FIGHT, REFUSE = "attack", "hold", "fight", "refuse"
#: The sheets that a meeting may use.
SHEETS = "river", "village", "priory", "road", "mountain", "forest", "flat"
#: A mover with so many times the men of those whom it drives off may march on.
_SWEEPS = 3


def sheet_for(state: GuiscardState, origin: Hex, hex: Hex) -> str:
    country = state.content.country
    if (origin, hex) in country.streams:
        return "river"
    if place := country.place_at.get(hex):
        return "road" if country.places[place].walled else country.places[place].kind
    return country.ground[hex] if country.ground[hex] != "flat" else "road" if hex in country.paved else "flat"


def parties(state: GuiscardState) -> tuple[Party, Party]:
    meeting = state.met
    return hostility.of_group(state.group(meeting.mover)), hostility.of_hex(state, meeting.seats[OTHER], meeting.hex)


def begin(state: GuiscardState, number: int, hex: Hex, seat: str, points: int) -> None:
    """The group stands beside the hex, or in it for a sally. When it is over, the group's march is told how it went."""
    group = state.group(number)
    men = len(group.men), hostility.of_hex(state, seat, hex).men
    state.meeting = Meeting(
        "sally" if hex == group.hex else "meeting", hex, number, (group.seat, seat), men, group.hex, points
    )
    state.push(Shelter(seat) if places.at_own_walls(state, seat, hex) else Confront())


def men_of(state: GuiscardState, which: int) -> tuple[Man, ...]:
    return state.content.ranked(man for group in aftermath.party(state, which) for man in group.men)


@frozen
class MeetingQuestion(Question):
    topic = "Meetings"

    def which(self, state: GuiscardState) -> int:
        return state.met.seats.index(self.seat)

    def details(self, state: GuiscardState) -> tuple[str, ...]:
        own, other = (words.make_up(state.content, men_of(state, self.which(state) ^ flip)) for flip in (0, 1))
        return f"Yours: {own}", f"Theirs: {other}"

    def place(self, state: GuiscardState) -> Hex:
        return state.met.hex

    def _stance(self, state: GuiscardState) -> str:
        meeting, which = state.met, self.which(state)
        own, other = (f"{words.men(meeting.men[each])}, {BANDS[meeting.bands[each]]}" for each in (which, 1 - which))
        return f"You have {own}; they have {other}."


@frozen
class Shelter(MeetingQuestion):
    tag = "shelter"

    def options(self, state: GuiscardState) -> Sequence[str]:
        return "inside", "meet"

    def answer(self, state: GuiscardState, choice: str) -> None:
        meeting = state.met
        if choice == "meet":
            state.push(Confront())
        else:
            state.record(
                Noted(self.seat, "inside", f"The men at {state.content.hex_name(meeting.hex)} go inside", meeting.hex)
            )
            state.push(Enter(meeting.points))

    def prompt(self, state: GuiscardState) -> str:
        mover, own = parties(state)
        return (
            f"{mover.name} comes to {state.content.hex_name(state.met.hex)} with {words.men(mover.men)}. You have"
            f" {own.men}."
        )

    def caption(self, state: GuiscardState, option: str) -> Caption:
        if option == "inside":
            return Caption("Go inside the walls", ("Your men join the militia, and may be besieged.",))
        mover, own = parties(state)
        odds = hostility.preview(state, own, mover), hostility.preview(state, mover, own)
        details = (f"{who}: {words.chances(each.chances)}" for who, each in zip(("You", "They"), odds, strict=True))
        return Caption("Meet them in the open", tuple(details), odds=odds)


@frozen
class Confront(Automatic):
    tag = "confront"

    def run(self, state: GuiscardState) -> None:
        (mover, other), chart, meeting = parties(state), state.content.charts.hostility, state.met
        text = (
            f"{mover.name} {'sallies against' if meeting.kind == 'sally' else 'meets'} {other.name} at"
            f" {state.content.hex_name(meeting.hex)}"
        )
        state.record(Noted(mover.seat, meeting.kind, text, meeting.hex, 2))
        bands = chart.band(hostility.test(state, mover, other)), chart.band(hostility.test(state, other, mover))
        state.meeting = evolve(meeting, bands=bands)
        state.push(Engage(mover.seat))


@frozen
class Engage(MeetingQuestion):
    tag = "engage"

    def options(self, state: GuiscardState) -> Sequence[str]:
        meeting, which = state.met, self.which(state)
        band = meeting.bands[which]
        if not (
            parties(state)[which].prestige and hostility.may_attack(band, meeting.men[which], meeting.men[1 - which])
        ):
            return (HOLD,)
        return (ATTACK,) if band == FANATICAL else (ATTACK, HOLD)

    def answer(self, state: GuiscardState, choice: str) -> None:
        meeting, which = state.met, self.which(state)
        if choice == ATTACK:
            state.push(Respond(meeting.seats[1 - which]))
        elif which == MOVER:
            state.push(Engage(meeting.seats[OTHER]))
        else:
            able = hostility.may_attack(meeting.bands[MOVER], *meeting.men)
            why = "" if able else f": {parties(state)[MOVER].name} is pragmatic, and lacks twice their men"
            state.record(Noted(meeting.seats[MOVER], "stand-off", f"Neither side attacks{why}", meeting.hex, HURT))
            state.push(Resume(0))

    def prompt(self, state: GuiscardState) -> str:
        return f"{self._stance(state)} Attack?"

    def caption(self, state: GuiscardState, option: str) -> Caption:
        meeting, which = state.met, self.which(state)
        if option == HOLD:
            return Caption("Hold back", ("They may attack instead." if which == MOVER else "Their march ends.",))
        ground = state.content.scenario.sheets[sheet_for(state, meeting.origin, meeting.hex)].title
        return Caption("Attack", (f"{ground}." + " They may refuse combat." * (meeting.bands[1 - which] < WARLIKE),))


def fight(state: GuiscardState, attacker: int) -> None:
    meeting, order = state.met, (attacker, 1 - attacker)
    sides = [[(man, group.number) for group in aftermath.party(state, which) for man in group.men] for which in order]
    seats, bands = (
        (meeting.seats[attacker], meeting.seats[1 - attacker]),
        (meeting.bands[attacker], meeting.bands[1 - attacker]),
    )
    state.push(AfterMeeting(attacker))
    fights.begin(state, sheet_for(state, meeting.origin, meeting.hex), 0, seats, bands, sides)


@frozen
class Respond(MeetingQuestion):
    tag = "respond"

    def options(self, state: GuiscardState) -> Sequence[str]:
        return (FIGHT,) if state.met.bands[self.which(state)] >= WARLIKE else (FIGHT, REFUSE)

    def answer(self, state: GuiscardState, choice: str) -> None:
        which = self.which(state)
        if choice == FIGHT:
            fight(state, 1 - which)
        else:
            state.record(Noted(self.seat, "refusal", f"{parties(state)[which].name} refuses combat", state.met.hex, 3))
            aftermath.after_refusal(state, which)
            _give_way(state, which)

    def prompt(self, state: GuiscardState) -> str:
        return f"They attack. {self._stance(state)}"

    def caption(self, state: GuiscardState, option: str) -> Caption:
        if option == FIGHT:
            return Caption("Fight")
        fates = flight.expected(state, [man for each in aftermath.party(state, self.which(state)) for man in each.men])
        told = (
            f"On average {fates['prisoner']:.1f} are taken, {fates['wounded']:.1f} wounded and"
            f" {fates['killed']:.1f} killed."
        )
        return Caption("Refuse combat", (told, "You lose your loads, and withdraw."))


def _give_way(state: GuiscardState, loser: int) -> None:
    meeting = state.met
    if loser == MOVER:
        onward: Automatic = Resume(None)
    else:
        onward = Enter(meeting.points * (meeting.men[MOVER] >= _SWEEPS * meeting.men[OTHER]))
    state.push(*aftermath.withdrawals(state, loser), onward)


@frozen
class AfterMeeting(Automatic):
    tag = "after-meeting"
    attacker: int

    def run(self, state: GuiscardState) -> None:
        _give_way(state, aftermath.after_fight(state, self.attacker))


@frozen
class Enter(Automatic):
    """The mover makes its step."""

    tag = "enter"
    points: int

    def run(self, state: GuiscardState) -> None:
        if state.find(state.met.mover):
            routes.walk(state, state.met.mover, [state.met.hex])
        state.push(Resume(self.points))


@frozen
class Resume(Automatic):
    """The meeting is over. The mover goes on with these points or, with None, does no more."""

    tag = "resume"
    points: int | None

    def run(self, state: GuiscardState) -> None:
        state.points, state.meeting = self.points, None
        places.lift_sieges(state)
