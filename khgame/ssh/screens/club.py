"""The lobby's panels of the club's records: finished games, ladders and tournaments."""

import time
from collections.abc import Sequence
from functools import partial

from khgame import games
from khgame.engine.record import branching
from khgame.engine.record.replay import Replay
from khgame.engine.text import printable
from khgame.engine.wording import listed, plural
from khgame.ssh.screens import wording
from khgame.ssh.screens.live_menu import LiveMenu, part_of
from khgame.ssh.screens.replay import HostedReplay
from khgame.ssh.screens.scene import RemoteScene
from khgame.ssh.state.clocks import ago, read_pace
from khgame.ssh.state.results import FIRST_RATING, Finished
from khgame.ssh.state.tournaments import Pairing, Table, Tournament
from khgame.tui.kit.listing import Item
from khgame.tui.kit.panels import Menu, Panel, Reader
from khgame.tui.kit.text import BLANK, FAINT, GOOD, HEADING, STRONG, TEXT, Row, Span, column, width_of, wrap

_TOP = 100
_NAME = 20


def _table(cells: Sequence[Sequence[str]], left: Sequence[int], own: int | None = None) -> list[Row]:
    """The first row is the heading, and `own` the reader's. The columns in `left` are set to the left."""
    widths = [max(width_of([Span(cell)]) for cell in each) for each in zip(*cells, strict=True)]
    lines = (
        "  ".join(
            column(cell, width) if at in left else cell.rjust(width)
            for at, (cell, width) in enumerate(zip(row, widths, strict=True))
        )
        for row in cells
    )
    return [(Span(line, GOOD if at == own else TEXT if at else STRONG),) for at, line in enumerate(lines)]


def _score(points: float) -> str:
    return f"{points:g}".replace("0.5", "½", points == 0.5).replace(".5", "½")


class Club:
    def __init__(self, scene: RemoteScene) -> None:
        self._scene, self._server, self._key = scene, scene.terminal.server, scene.terminal.key
        self._players, self._results = self._server.players, self._server.games.results

    # Finished games.

    def archive(self) -> Panel:
        def fetch(key: str | None, first: int, count: int) -> list[Item]:
            return list(map(self._finished, self._results.latest(key, first, count)))

        title, whose = "Finished games", {"Yours": self._key, "Everybody's": None}
        pages = {name: partial(part_of, self._scene, title, partial(fetch, key)) for name, key in whose.items()}
        return Menu(title, pages, stay=True)

    def _finished(self, game: Finished) -> Item:
        own = {each.outcome for each in game.placings if each.player == self._key}
        note = ", ".join((*own, ago(time.time() - game.ended)) if len(own) == 1 else (ago(time.time() - game.ended),))
        who = ", ".join(wording.placing(each, self._players) for each in game.placings)
        details = who, game.reason, wording.rating_line(game, self._players)
        label = wording.label(
            game.number, game.title, (each.player for each in game.placings), self._key, self._players
        )
        return Item(label, partial(self.offer, game.number), note=note, details=details)

    def offer(self, number: int) -> None:
        """What can be done with a finished game."""
        terminal, (game, record) = self._scene.terminal, self._server.finished_game(self._key, number)
        mine = record.played_by(self._key)

        def replay(then: str | None) -> None:
            terminal.visit(HostedReplay(terminal, Replay(game), mine, True, then))

        items = [
            Item("Review the game", partial(replay, "analysis"), "1"),
            Item("Replay it", partial(replay, None), "2"),
        ]
        if mine and branching.can_rematch(game):
            items.append(
                Item("Rematch, sides swapped", lambda: terminal.sit(self._server.rematch(self._key, number)), "3")
            )
        assert game.result is not None
        lead = f"{game.result.reason}\nFor a report to post, add `report {number}` to your ssh command."
        self._scene.open(Menu(f"Game {number}", lambda: items, lead=lead, stay=True))

    # Ratings.

    def ladders(self) -> Panel:
        pages = {game.title: partial(self._ladder, game.id) for game in games.installed().values()}
        return Reader("Ladders", {"Your results": self._own_results, **pages})

    def _own_results(self, width: int) -> list[Row]:
        rows = [BLANK]
        for game in games.installed().values():
            ladder = self._results.ladder(game.id)
            for place, rung in enumerate(ladder, 1):
                if rung.player == self._key:
                    rows += wrap(f"{game.title}: {rung.rating}, number {place} of {len(ladder)}", width, STRONG)
        if not (tally := self._results.tally(self._key)):
            return [BLANK, *wrap("You have finished no game here yet.", width, FAINT)]
        room = max(width - 30, 8)
        cells = [
            (column(title, room).rstrip(), seat.title() or "(left)", *map(str, counts))
            for title, seat, *counts in tally
        ]
        return [
            *rows,
            *[BLANK] * (len(rows) > 1),
            *_table([("Scenario", "As", "Won", "Drawn", "Lost"), *cells], (0, 1)),
        ]

    def _ladder(self, ruleset: str, width: int) -> list[Row]:
        ladder = enumerate(self._results.ladder(ruleset), 1)
        shown = [(place, rung) for place, rung in ladder if place <= _TOP or rung.player == self._key]
        cells = [
            (str(place), self._players.name(rung.player), *map(str, (rung.rating, rung.won, rung.drawn, rung.lost)))
            for place, rung in shown
        ]
        own = next((at for at, (_, rung) in enumerate(shown, 1) if rung.player == self._key), None)
        table = _table([("", "Player", "Rating", "Won", "Drawn", "Lost"), *cells], (1,), own)
        about = f"Everybody starts at {FIRST_RATING}. Only rated games between people count."
        return [
            BLANK,
            *(table if cells else wrap("Nobody has a rating yet.", width)),
            BLANK,
            *wrap(about, width, FAINT),
        ]

    # Tournaments.

    def tournaments(self) -> Panel:
        def fetch(first: int, count: int) -> list[Item]:
            tables = map(self._server.tournaments.table, self._server.tournaments.all()[first : first + count])
            return [self._tournament(table) for table in tables if not all(each.void for each in table.pairings)]

        return Menu("Tournaments", partial(part_of, self._scene, "Tournaments", fetch), stay=True)

    def _state(self, table: Table) -> str:
        if table.unfinished:
            return f"{plural(table.unfinished, 'game')} to go"
        return f"won by {listed(self._players.name(each.player) for each in table.entrants if each.place == 1)}"

    def _tournament(self, table: Table) -> Item:
        each = table.tournament
        about = f"{each.title}. {len(table.entrants)} players. Clock: {read_pace(each.pace) or 'none'}."
        return Item(printable(each.name), partial(self._open_table, each), note=self._state(table), details=(about,))

    def _open_table(self, tournament: Tournament) -> None:
        self._scene.open(_TablePanel(self, tournament))

    def table_of(self, tournament: Tournament) -> tuple[list[Row], list[Item]]:
        """The cross-table, and its games."""
        table, name = self._server.tournaments.table(tournament), self._players.name
        pairings = {(each.first, each.second): each for each in table.pairings}

        def against(own: str, other: str) -> str:
            both = (pairings[own, other], 0), (pairings[other, own], 1)
            scored = [each.points[at] for each, at in both if each.points]
            return _score(sum(scored)) if scored else "·"

        keys = [each.player for each in table.entrants]
        cells = [
            (
                str(each.place),
                f"{chr(ord('a') + at % 26)} {column(name(each.player), _NAME).rstrip()}",
                _score(each.points),
                f"{each.tie_break:g}",
                *("" if other == each.player else against(each.player, other) for other in keys),
            )
            for at, each in enumerate(table.entrants)
        ]
        head = "", "Player", "Points", "S-B", *(chr(ord("a") + at % 26) for at in range(len(keys)))
        own = keys.index(self._key) + 1 if self._key in keys else None
        rows = [(Span(f"{tournament.title}: {self._state(table)}", HEADING),), *_table([head, *cells], (1,), own)]
        rows += [
            (Span(line, FAINT),)
            for line in (
                "Under a letter: the points taken from that player.",
                "S-B breaks a tie: it weighs each point by its rival's.",
            )
        ]
        ordered = sorted(table.pairings, key=lambda each: self._key not in (each.first, each.second))
        return [(Span(" "), *row) for row in rows], list(map(self._pairing, ordered))

    def _pairing(self, pairing: Pairing) -> Item:
        number, listed_games = pairing.game, self._server.games
        label = f"#{number or '?'} {self._players.name(pairing.first)} against {self._players.name(pairing.second)}"
        if number and pairing.points:
            return Item(label, partial(self.offer, number), note="–".join(map(_score, pairing.points)))
        if number and number in listed_games.records:
            note = wording.stands(listed_games, number, self._key)
            return Item(label, partial(self._scene.terminal.sit, number), note=note)
        return Item(label, note="void" if pairing.void else "not begun")


class _TablePanel(LiveMenu):
    def __init__(self, club: Club, tournament: Tournament) -> None:
        self._table: list[Row] = []

        def items() -> list[Item]:
            self._table, games = club.table_of(tournament)
            return games

        super().__init__(printable(tournament.name), items, stay=True)

    def head(self, width: int) -> list[Row]:
        return [*self._table, BLANK]
