"""The host's commands: list games, remove one, give a seat, start a tournament. The server may be running."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from khgame import catalog
from khgame.engine.errors import KhgameError, unknown
from khgame.engine.files import MEGABYTE, UNMISTAKABLE_ENCODINGS, read_text, user_path
from khgame.engine.text import is_printable, name_key
from khgame.engine.wording import plural
from khgame.ssh.state.clocks import read_pace
from khgame.ssh.state.club_folder import ClubFolder
from khgame.ssh.state.fingerprints import fingerprint_in, is_fingerprint
from khgame.ssh.state.limits import Limits
from khgame.ssh.state.players import owner
from khgame.ssh.state.records import AdminCommand, Player
from khgame.ssh.state.store import Store
from khgame.ssh.state.tournaments import Tournaments

_LONGEST_NAME = 40


def games(store: Store) -> list[dict[str, Any]]:
    """Every game in the lobby, as JSON data. None of it is secret. A damaged one has a "problem" for its standing."""
    check_folder(store)
    players = store.players()
    found = []
    for number in store.numbers():
        stored = store.read(number, "load")
        game: dict[str, Any] = {"game": number}
        if stored.damage:
            game["problem"] = stored.damage
        elif stored.standing:
            game |= {name: getattr(stored.standing, name) for name in ("title", "chapter", "waiting", "result")}
        if stored.record:
            game["seats"] = {
                seat: {
                    "kind": each.kind,
                    "who": each.who,
                    "name": players[each.who].name if each.who in players else None,
                }
                for seat, each in stored.record.places.items()
            }
        found.append(game)
    return found


def remove(store: Store, game: str) -> None:
    _carry_out(store, AdminCommand(_number(store, game)))


def cancel_tournament(store: Store, name: str) -> str:
    """Returns what has been done, in words."""
    check_folder(store)
    tournaments = Tournaments(store.database)
    if (tournament := tournaments.named(name)) is None:
        raise KhgameError(unknown("tournament", name, [each.name for each in tournaments.all()]))
    # A save can have its result before the records do.
    standings = {number: store.read(number).standing for number in tournaments.remove(tournament)}
    unfinished = [number for number, standing in standings.items() if not (standing and standing.result)]
    for number in unfinished:
        _carry_out(store, AdminCommand(number))
    return f"{tournament.name} is cancelled, with {plural(len(unfinished), 'unfinished game')}. Its results stay."


def give(store: Store, game: str, seat: str, key: str) -> str:
    """Give a person's seat to a key, named by its fingerprint or its public file. Returns the fingerprint."""
    number = _number(store, game)
    record = store.record(number)
    places = record.places
    if seat not in places:
        raise KhgameError(unknown("seat", seat, places))
    if places[seat].kind == "bot":
        raise KhgameError(f"A bot has the {seat} seat of game {number}. Only a person's seat can be given.")
    if record.auction or number not in store.numbers():
        raise KhgameError(f"Game {number} is in the archive, or has not begun. Its seats cannot be given.")
    key = key if is_fingerprint(key) else _fingerprint(user_path(key))
    key = owner(store.players(), key) or key
    _carry_out(store, AdminCommand(number, seat, key))
    return key


def _fingerprint(path: Path) -> str:
    found = fingerprint_in(read_text(path, MEGABYTE, KhgameError, UNMISTAKABLE_ENCODINGS))
    if found is None:
        raise KhgameError(f"{path}: not a public key: give a file such as id_ed25519.pub, or a SHA256: fingerprint")
    return found


def start_tournament(
    store: Store, name: str, scenario: str, players: Sequence[str], pace: str, club: ClubFolder, limits: Limits
) -> str:
    """Returns what has been done, in words. The server begins the games, at once or when it next runs."""
    check_folder(store)
    if not (name.strip() and len(name) <= _LONGEST_NAME and is_printable(name)):
        raise KhgameError(f"A tournament's name is one line of 1 to {_LONGEST_NAME} characters.")
    if not 2 <= len(players) <= limits.entrants:
        raise KhgameError(f"A tournament has 2 to {limits.entrants} players, not {len(players)}.")
    clock, scenario, known = read_pace(pace), _scenario(scenario, club), store.players()
    keys = [_player(known, each) for each in players]
    if len(set(keys)) < len(keys):
        raise KhgameError("A player is named twice.")
    rules, content = catalog.open_scenario(club.source(scenario))
    synopsis = rules.synopsis(content)
    if len(synopsis.sides) != 2 or rules.is_cooperative(content):
        raise KhgameError(f"A round robin needs a scenario for two opponents, and {synopsis.title} is not one.")
    with store.locked() as no_server:
        if not (no_server or store.database.exists()):
            raise KhgameError("The server that is running is an earlier release. Stop it first.")
        Tournaments(store.database).add(name.strip(), scenario, synopsis.heading, pace, keys)
    timed = f"a clock of {clock}" if clock else "no clock"
    games = f"{len(keys) * (len(keys) - 1)} games of {synopsis.heading}, with {timed}"
    return f"{name}: {games}. They begin {'when the server is next started' if no_server else 'now'}."


def _player(players: Mapping[str, Player], given: str) -> str:
    named = (key for key, player in players.items() if name_key(player.name) == name_key(given))
    if key := owner(players, given) or next(named, None):
        return key
    raise KhgameError(
        f"No player is called {given[:60]!r}. Each must have logged in once, and goes by the lobby's name."
    )


def _scenario(given: str, club: ClubFolder) -> str:
    """Its id, or the name of its file in the club's folder."""
    files = {name: path.name for path in club.files() for name in (path.name, path.stem)}
    known = {id.lower(): id for id in catalog.scenario_ids()}
    if found := known.get(given.lower()) or files.get(given.removeprefix(f"{club.path}/")):
        return found
    problem = unknown("scenario", given, [*known.values(), *sorted(set(files.values()))])
    raise KhgameError(f"{problem}\nThe tournament's name comes first, in quotes if it has a space.")


def check_folder(store: Store) -> None:
    if not store.exists():
        raise KhgameError(f"{store.folder}: no server has kept its state here. Give the server's --state.")


def _number(store: Store, game: str) -> int:
    check_folder(store)
    if game not in map(str, store.numbers(archived=True)):
        raise KhgameError(f"There is no game {game[:20]!r}. `khgame serve --list` shows their numbers.")
    return int(game)


def _carry_out(store: Store, command: AdminCommand) -> None:
    with store.locked() as no_server:
        if no_server:
            store.upgrade()
        if no_server and command.seat is None:
            store.remove(command.game)
        elif no_server and command.seat:
            store.keep_record(command.game, store.record(command.game).given(command.seat, command.key))
        else:
            store.commands.wait_for(store.commands.leave(command))
