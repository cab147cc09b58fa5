"""The two things that can follow the host's name in an ssh command. Each only reads, and nothing else runs."""

import asyncio
import re
from collections.abc import Mapping

from khgame.engine.errors import KhgameError
from khgame.engine.record.replay import Replay
from khgame.engine.saving import saves
from khgame.engine.text import printable, printable_lines
from khgame.games import RULESETS
from khgame.processes import ProcessPool
from khgame.review.findings import Review
from khgame.ssh.screens import wording
from khgame.ssh.state.server_state import NICENESS, ServerState

REFUSAL = "This server runs no commands but `status` and `report GAME [html]`. Connect with none, to play."
_REPORT = re.compile(r"report #?([0-9]{1,18})(?: (html|md))?")


def _written(save: str, names: Mapping[str, str], review: Review, html: bool) -> str:
    from khgame.tui.review import formats
    from khgame.tui.review.story import tell

    replay = Replay(saves.loads(save, RULESETS))
    replay.players = {**replay.players, **names}
    story = tell(replay, review)
    return printable_lines(formats.html(story) if html else formats.markdown(story, None)[0])


class Verbs:
    def __init__(self, server: ServerState) -> None:
        self._server = server
        self._reports = 0

    async def answer(self, key: str, command: str) -> str:
        words = " ".join(command[:80].split())
        if words == "status":
            return self._status(key)
        if found := _REPORT.fullmatch(words):
            return await self._report(key, int(found[1]), found[2] == "html")
        raise KhgameError(REFUSAL)

    def _status(self, key: str) -> str:
        games, players = self._server.games, self._server.players
        notes = {
            number: wording.stands(games, number, key, brief=False)
            for number in games.of_player(key)
            if games.waits_on(number, key)
        }
        notes |= dict.fromkeys(games.invitations(key), "you are invited")
        lines = [
            f"#{number} {games.standing(number).title}, {games.standing(number).chapter}: {note}. "
            f"{wording.seats(games.records[number], players)}. Moved {wording.last_moved(games, number)}."
            + f" In {games.records[number].tournament}."
            * bool(games.records[number].tournament)
            for number, note in notes.items()
        ]
        return "\n".join(map(printable, lines)) or "No game waits on you."

    async def _report(self, key: str, number: int, html: bool) -> str:
        server = self._server
        if self._reports >= server.limits.reviews:
            raise KhgameError("The server is making as many reports as it can. Try again in a minute.")
        game, record = server.finished_game(key, number)
        replay, pool = Replay(game), ProcessPool(1, NICENESS, fresh=True)
        reviewer = server.reviewer(replay, replay.open_seats(record.played_by(key)))
        self._reports += 1
        try:
            review = await asyncio.to_thread(reviewer.make)
            save = await asyncio.to_thread(saves.dumps, game)
            names = {
                seat: server.players.name(at.who) for seat, at in record.places.items() if at.who in server.players
            }
            return await asyncio.wrap_future(pool.submit(_written, save, names, review, html))
        finally:
            self._reports -= 1
            reviewer.stop()
            pool.close()
