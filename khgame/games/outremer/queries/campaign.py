"""A campaign: writing a finished chapter into the chronicle, and making the next chapter from that."""

import secrets
from collections.abc import Mapping

from khgame.engine.campaign import Episode, Member, Standing
from khgame.engine.frozen import evolve
from khgame.games.outremer.chronicling import written_up
from khgame.games.outremer.content.bundle import Content
from khgame.games.outremer.content.chronicle import FORMAT, Chronicle
from khgame.games.outremer.queries import viewing
from khgame.games.outremer.state import OutremerState


def first(scenario: str) -> Episode:
    return Episode("Begin the campaign", scenario, Chronicle(format=FORMAT, id=secrets.token_hex(8)))


def following(state: OutremerState) -> Episode | None:
    """A lost finale may be played again, and so may a chapter that was given up before its scoring."""
    content, chronicle, result = state.content, state.content.chronicle, state.result
    if chronicle is None or result is None:
        return None
    if result.defeat or not state.scores:
        label, scenario = "Play this chapter again", content.scenario.id
    elif content.scenario.next:
        label, scenario = "Play the next chapter", content.scenario.next
        chronicle = written_up(content, viewing.position(state, None), result.with_ranks(content.seats))
    else:
        return None
    seated = {seat: Member(chronicle.players[number], number) for seat, number in content.players.items()}
    options = {"states": ",".join(content.seats)}
    return Episode(label, scenario, chronicle, chronicle.players, seated, options)


def standing(state: OutremerState) -> Standing | None:
    chronicle, result = state.content.chronicle, state.result
    if chronicle is None:
        return None
    # A lost finale can be played again, but it ends the campaign unless the players choose to.
    goes_on = result is not None and (not state.scores or state.content.scenario.next is not None)
    return Standing(
        chronicle.id,
        chronicle.games,
        tuple(chronicle.players[state.content.players[seat]] for seat in state.content.seats),
        goes_on,
    )


def seated(content: Content, chronicle: Chronicle, members: Mapping[str, Member]) -> Content:
    names, players = list(chronicle.players), {}
    for seat in content.seats:
        member = members[seat]
        players[seat] = len(names) if member.number is None else member.number
        names[players[seat] : players[seat] + 1] = [member.name]
    chronicle = evolve(chronicle, games=(*chronicle.games, secrets.token_hex(4)), players=tuple(names))
    return Content(content.scenario, content.seats, content.terrain, chronicle, players)
