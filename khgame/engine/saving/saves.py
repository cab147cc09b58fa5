"""The save format: the content in play, a snapshot of the state, and the record of the game.

Loading restores the snapshot and replays nothing, so a changed rule or data file cannot strand a game.
"""

import json
import unicodedata
from collections.abc import Iterable, Mapping
from functools import lru_cache
from typing import Any

from attrs import Factory

from khgame.engine.errors import SaveError, unknown
from khgame.engine.files import MEGABYTE
from khgame.engine.frozen import frozen
from khgame.engine.game import Game, Undo
from khgame.engine.loading import strict
from khgame.engine.log import Entry, Remark, extended, newest
from khgame.engine.match_settings import MatchSettings
from khgame.engine.record import history
from khgame.engine.record.history import Move, compact
from khgame.engine.result import Result
from khgame.engine.ruleset import AnyRuleset
from khgame.engine.saving import checksums, migration, ordering, upgrades
from khgame.engine.saving.checksums import checksum
from khgame.engine.state import State
from khgame.engine.version import VERSION

FORMAT = 2
#: Whoever raises `FORMAT` adds the way up from the last one. docs/saves.md says what calls for that.
MIGRATIONS: migration.Migrations[dict[str, Any]] = {1: upgrades.type_the_remarks}
LARGEST_SAVE = 32 * MEGABYTE


@frozen
class _SavedMove:
    seat: str | None = None
    choice: str | None = None
    chapter: str | None = None
    checkpoint: Any = None
    patch: Any = None
    log: tuple[Entry, ...] = ()


@frozen
class _Save:
    format: int
    game: str
    content: Any
    state: Any
    history: tuple[_SavedMove, ...]
    checksums: Any = None
    #: The release that wrote it.
    khgame: str = ""
    order: ordering.Orders = ()
    #: For people and lists of saves: `title`, `chapter`, and `result` or `waiting`. In a campaign, also
    #: its id, the `line` of its games' ids, the players' `names`, and `next` once another game can follow.
    summary: Mapping[str, str] = Factory(dict)
    players: Mapping[str, str] = Factory(dict)
    #: In hexadecimal, since other programs round long numbers.
    seed: str | None = None
    undo: int = 0
    match: MatchSettings = Factory(MatchSettings)


def _outcome(game: Game, result: Result) -> str:
    """For a record of results: the winners, or "draw" or "defeat"; or "trial", if it was not played from the start."""
    entries = newest(game.state.log, game.state.logged)
    if any(isinstance(entry, Remark) and entry.kind != "note" for entry in entries):
        return "trial"
    return ", ".join(result.winners) or ("defeat" if result.defeat else "draw")


def summary(game: Game) -> dict[str, str]:
    rules, state = game.rules, game.state
    facts = {"title": rules.synopsis(game.content).heading, "chapter": rules.chapter(state)}
    if game.result is not None:
        facts |= {"result": game.result.reason, "outcome": _outcome(game, game.result)}
    elif game.decision is not None:
        facts["waiting"] = ", ".join(decision.seat for decision in game.pending)
    if standing := rules.campaign_standing(state):
        facts |= {"campaign": standing.id, "line": " ".join(standing.line), "names": ", ".join(standing.names)}
        facts |= {"next": "yes"} if standing.goes_on else {}
    return facts


def dumps(game: Game) -> str:
    """The game as the text of a save. Safe to call on a clone from another thread."""
    rules, state = game.rules, game.state
    head = {
        "format": FORMAT,
        "khgame": VERSION,
        "game": rules.id,
        "summary": summary(game),
        "players": dict(game.players),
    }
    if game.seed is not None:
        head["seed"] = f"{game.seed:x}"
    head["undo"] = game.undo_depth
    record = ",\n".join(history.encode(rules, game.last_move, state))
    snapshot = history.snapshot_of(rules, game.last_move, state)
    content, content_sum = _content_text(rules, game.content)
    match = rules.converter.unstructure(game.settings)
    head["checksums"] = {
        "head": checksum({**head, "match": match}),
        "state": checksum(snapshot),
        "content": content_sum,
        "history": checksums.joined(move.checksum for move in history.moves(game.last_move)),
    }
    lines = compact(head)[:-1], f'"match":{compact(match)}', f'"state":{compact(snapshot)}', content
    return ",\n".join((*lines, f'"history":[\n{record}\n]}}\n'))


# Content is compared by identity, so these hold the few that are in play.
@lru_cache(maxsize=16)
def _content_text(rules: AnyRuleset, content: Any) -> tuple[str, str]:
    data, order = rules.converter.unstructure(content), list(ordering.orders(content))
    return f'"content":{compact(data)},\n"order":{compact(order)}', checksum([data, order])


@lru_cache(maxsize=16)
def _content(rules: AnyRuleset, text: str) -> tuple[Any, list[str]]:
    """The content and its problems. Saves of one scenario share it, which spares most of the work of writing them."""
    content, problems = strict.attempt(rules.converter, json.loads(text), rules.content_type)
    return content, list(problems if content is None else rules.content_problems(content))


def parse(text: str, source: str) -> dict[str, Any]:
    """The JSON of a save, in a format that this release reads."""
    try:
        data = json.loads(text)
    except json.JSONDecodeError as cause:
        what = "cut short or damaged" if text.lstrip().startswith("{") else "not a khgame save"
        raise SaveError(f"{source}: {what} (line {cause.lineno}: {cause.msg})") from None
    except (RecursionError, ValueError):
        raise SaveError(f"{source}: not a khgame save") from None
    if not isinstance(data, dict) or "format" not in data or not data.keys() & {"state", "khgame"}:
        raise SaveError(f"{source}: not a khgame save")
    if type(data["format"]) is not int:
        raise SaveError(f"{source}: damaged or edited by hand: its format is not a whole number")
    release = data.get("khgame")
    by = f" by khgame {release[:20]}" if isinstance(release, str) and release.isprintable() else ""
    migration.check_format(data["format"], FORMAT, f"{source}: saved{by} in", SaveError)
    return data


def loads(text: str, rulesets: Mapping[str, AnyRuleset], source: str = "save") -> Game:
    """The game that `text` holds, or a `SaveError` that says what is wrong with it."""
    data = parse(text, source)
    if not isinstance(data.get("game"), str) or data["game"] not in rulesets:
        raise SaveError(f"{source}: {unknown('game', data.get('game'), rulesets)}")
    rules = rulesets[data["game"]]
    try:
        if (altered := checksums.altered(data)) and not checksums.altered(composed := _composed(data)):
            data, altered = composed, []
        migration.migrate(data, data["format"], FORMAT, MIGRATIONS)
        return _restore(rules, data, altered, source)
    except SaveError:
        raise
    except Exception as cause:
        # Well-formed records that name things which the game does not have. The message might name a card.
        raise SaveError(f"{source}: damaged: its position does not fit its scenario ({type(cause).__name__})") from None


def _composed(data: dict[str, Any]) -> Any:
    """Some systems write a letter and its accent apart, which is no edit."""
    return json.loads(unicodedata.normalize("NFC", json.dumps(data, ensure_ascii=False)))


def _refuse(source: str, problems: Iterable[str]) -> None:
    if found := [f"damaged: {problem}" for problem in problems]:
        raise SaveError(strict.report(source, found))


def _restore(rules: AnyRuleset, data: dict[str, Any], altered: list[str], source: str) -> Game:
    save = strict.structure(rules.converter, data, _Save, source, SaveError)
    state: State = strict.structure(rules.converter, save.state, rules.state_type, source, SaveError)
    ordering.restore(save.content, save.order)
    state.content, problems = _content(rules, compact(save.content))
    _refuse(source, problems)
    entries = [entry for move in save.history for entry in move.log]
    state.log = extended(None, entries)
    if len(entries) != state.logged or not save.history or save.history[0].checkpoint is None:
        raise SaveError(f"{source}: damaged: part of its history is missing")
    _refuse(source, rules.faults(state))
    # The checks above name a cause more exactly. This one comes before any step is run.
    if altered:
        remedy = "Undo the edit: the sandbox is the way to change a position"
        raise SaveError(f"{source}: damaged or edited by hand, in its {' and '.join(altered)}. {remedy}")

    last = None
    for saved, raw in zip(save.history, data["history"], strict=True):
        last = Move(last, saved.seat, saved.choice)
        last.set_saved(raw)
    assert last is not None
    last.state = state.clone()
    undo: Undo = None
    positions = history.Positions(rules, last, state)
    for index in range(len(save.history))[-save.undo - 1 : -1] if save.undo > 0 else ():
        try:
            undo = (positions.state(index), undo)
        except SaveError as error:
            _refuse(source, str(error).splitlines())

    game = Game(rules, state, last, undo)
    if state != last.state:
        # A rule has changed since it was saved, and the open question has answered itself. That goes on the record.
        game.edit(lambda _: None)
    game.players, game.settings = save.players, save.match
    game.seed = None if save.seed is None else int(save.seed, 16)
    # Whatever a screen will read must be readable now, when the file can still be named as the cause.
    for seat in game.seats:
        game.view(seat)
    for entry in (*entries, *(whisper.entry for told in state.whispers.values() for whisper in told)):
        entry.line(state.content)
    return game
