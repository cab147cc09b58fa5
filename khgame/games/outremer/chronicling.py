"""Writing a finished chapter into its chronicle, from what everybody can then see."""

from khgame.engine.frozen import evolve
from khgame.engine.log import total
from khgame.engine.result import Result
from khgame.games.outremer.content.bundle import Content
from khgame.games.outremer.content.chronicle import ChapterRecord, Chronicle, StateRecord
from khgame.games.outremer.view import PositionView


def written_up(content: Content, position: PositionView, result: Result | None) -> Chronicle:
    """The chronicle, with this chapter in it once that has been scored and is over."""
    chronicle, scenario = content.chronicle, content.scenario
    assert chronicle is not None
    if not (result and position.scored):
        return chronicle
    states = {
        seat: StateRecord(
            player=content.players[seat],
            influence=total(face.score.parts),
            rank=result.ranks[seat],
            epithets=position.awarded.get(seat, ()),
            bull=face.bull or "",
            outcome=face.score.outcome,
            scored=max(face.score.conditions),
            achievements=face.realm.achievements,
        )
        for seat, face in position.states.items()
    }
    record = ChapterRecord(
        scenario=scenario.id, title=scenario.title, terrain=content.terrain, reason=result.reason, states=states
    )
    return evolve(chronicle, chapters=(*chronicle.chapters, record))
