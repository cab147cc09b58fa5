"""How a game is put into words, in the lobby and for `status`."""

import time
from collections.abc import Iterable

from khgame.engine.wording import listed
from khgame.ssh.state.clocks import ago, duration
from khgame.ssh.state.game_list import GameList
from khgame.ssh.state.players import Players
from khgame.ssh.state.records import Record
from khgame.ssh.state.results import Finished, Placing


def seats(record: Record, players: Players) -> str:
    if record.auction:
        return f"{listed(map(players.name, record.keys))} has bid for sides"
    found = []
    for seat, place in record.places.items():
        who = {"open": "open", "bot": f"{place.who} bot", "invited": f"for {players.name(place.who)}"}
        found.append(f"{seat.title()}: {who.get(place.kind) or players.name(place.who)}")
    return ", ".join(found)


def terms(record: Record) -> str:
    rated = f"Not rated: {record.unrated}." if record.unrated else "Rated."
    clock = f"Clock: {record.pace}." if record.pace else "No clock."
    return " ".join(filter(None, (record.tournament and f"{record.tournament}.", rated, clock)))


def stands(games: GameList, number: int, key: str, brief: bool = True) -> str:
    record, standing = games.records[number], games.standing(number)
    if number in games.damaged:
        return "damaged"
    if standing.result:
        return "the campaign goes on" if games.goes_on(number) else "over"
    if games.can_claim(number, key):
        return "yours to claim"
    if key in record.keys and record.awaits_consent(key):
        return "asked to go back"
    if key in record.keys and games.waits_on(number, key):
        times = [left for seat in record.seats_of(key) if (left := games.time_left(number, seat)) is not None]
        shown = duration(min(times, default=0))
        return "your turn" + (f" [{shown.split()[0]}]" if brief else f", {shown} left") * bool(times)
    waiting = standing.waiting_seats
    return "awaits a bid" if record.auction else f"{waiting[0].title() if len(waiting) == 1 else len(waiting)} to act"


def label(number: int, title: str, people: Iterable[str], key: str, players: Players) -> str:
    """With the reader's opponents, or else its players, since a club has many games of one scenario."""
    keys = list(dict.fromkeys(each for each in people if each in players))
    names = [players.name(each) for each in keys if each != key]
    who = f" v {', '.join(names)}" if key in keys else f": {' v '.join(names)}"
    return f"#{number} {title.partition(': ')[0]}{who * bool(names)}"


def last_moved(games: GameList, number: int) -> str:
    return ago(time.time() - games.progress[number].moved)


def placing(each: Placing, players: Players) -> str:
    who = f"{each.bot} bot" if each.bot else players.name(each.player) if each.player else "nobody"
    return f"{each.seat.title()}: {who}" if each.seat else f"{who} left"


def rating_line(finished: Finished, players: Players) -> str:
    if finished.unrated:
        return f"Not rated: {finished.unrated}."
    return f"Ratings: {', '.join(f'{players.name(each.player)} {each.change:+}' for each in finished.placings)}."
