"""The endings, which make a round the last."""

from collections.abc import Iterator

from khgame.engine.frozen import frozen
from khgame.games.outremer import words
from khgame.games.outremer.entries import Noted
from khgame.games.outremer.pieces import Ending
from khgame.games.outremer.rules import faith, gains
from khgame.games.outremer.rules.steps import Automatic
from khgame.games.outremer.state import OutremerState


def met_by(state: OutremerState) -> Iterator[tuple[str, Ending]]:
    """As things stand."""
    holders, holy = [city.holder for city in state.cities.values()], list(faith.holy_lands(state).values())
    for seat in state.initiative:
        if holders.count(seat) >= state.content.numbers.supremacy_cities:
            yield seat, "supremacy"
        if holy.count(seat) >= state.content.sanctity:
            yield seat, "sanctity"
        if seat not in holders:
            yield seat, "defeated"


@frozen
class CheckEndings(Automatic):
    tag = "check-endings"

    def run(self, state: OutremerState) -> None:
        for seat, ending in list(met_by(state)):
            if ending not in (met := state.realms[seat].met):
                state.change(seat, met=(*met, ending))
                state.endings += (ending,) * (ending not in state.endings)
                state.record(Noted("ending", seat, what=words.ENDINGS[ending]))
                if ending != "defeated":
                    gains.gain(
                        state, seat, {"influence": state.content.numbers.ending_influence}, words.ENDINGS[ending]
                    )
