"""The score, and seats that are out."""

from khgame.engine.frozen import evolve
from khgame.engine.result import Result
from khgame.engine.wording import listed
from khgame.games.guiscard.content.terms import DENIER
from khgame.games.guiscard.entries import GREAT, Noted
from khgame.games.guiscard.state import Arrival, GuiscardState

CAPTIVE = 2


def points(state: GuiscardState, seat: str) -> dict[str, int]:
    content = state.content
    held = (
        (holding.level, content.scenario.places[id].level)
        for id, holding in state.places.items()
        if holding.owner == seat
    )
    return {
        "places": sum(map(min, held)),
        "deniers": state.purses[seat] // (DENIER * content.campaign.deniers_per_point),
        "captives": CAPTIVE * sum(each.captor == seat for each in state.captives),
        "par": -content.campaign.seats[seat].par,
    }


def scores(state: GuiscardState) -> dict[str, int]:
    return {seat: sum(points(state, seat).values()) for seat in state.content.seats}


def put_out(state: GuiscardState) -> None:
    """A seat with no place and no group."""
    content = state.content
    alive = {holding.owner for holding in state.places.values()} | {each.seat for each in state.groups if each.men}
    for seat in content.seats:
        if seat not in alive and seat not in state.out:
            state.out |= {seat}
            freed = [each for each in state.captives if each.captor == seat]
            state.captives = tuple(each for each in state.captives if each.captor != seat)
            state.groups = tuple(each for each in state.groups if each.seat != seat)
            state.due += tuple(
                Arrival(each.seat, content.campaign.seats[each.seat].home, (each.man,)) for each in freed
            )
            state.record(Noted(seat, "out", f"The {seat.title()} side has no place and no men left", weight=GREAT))
    if len(left := [seat for seat in content.seats if seat not in state.out]) <= 1:
        state.finish(tuple(left), "No other side is left.")


def finish(state: GuiscardState) -> None:
    """A seat that is out comes last, and a tie for first is a draw."""
    final = scores(state)
    reason = f"The scores are {listed(f'{seat.title()} {score:+}' for seat, score in final.items())}."
    result = Result.by_score({seat: (seat not in state.out, score) for seat, score in final.items()}, reason)
    state.result = result if len(result.winners) == 1 else evolve(result, winners=())
