"""The save format: the content in play, a snapshot of the state, and the record of the game.

Loading restores the snapshot and replays nothing, so a changed rule or data file cannot strand a game.
"""

import json
from collections.abc import Mapping
from functools import lru_cache
from typing import Any

from attrs import Factory, frozen

from khgame.engine import history, ordering, strict
from khgame.engine.errors import SaveError, unknown
from khgame.engine.files import MEGABYTE
from khgame.engine.game import Game, Undo
from khgame.engine.history import Move, compact
from khgame.engine.log import Entry, extended
from khgame.engine.ruleset import AnyRuleset
from khgame.engine.state import State

FORMAT = 1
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
    order: ordering.Orders = ()
    #: For people and lists of saves: `title`, `chapter`, and `result` or `waiting`.
    summary: Mapping[str, str] = Factory(dict)
    players: Mapping[str, str] = Factory(dict)
    #: In hexadecimal, since other programs round long numbers.
    seed: str | None = None
    undo: int = 0


def dumps(game: Game) -> str:
    """The game as the text of a save. Safe to call on a clone from another thread."""
    rules, state = game.rules, game.state
    synopsis = rules.synopsis(game.content)
    summary = {"title": f"{synopsis.id}. {synopsis.title}", "chapter": rules.chapter(state)}
    if game.result is not None:
        summary["result"] = game.result.reason
    elif game.decision is not None:
        summary["waiting"] = game.decision.seat
    head = {"format": FORMAT, "game": rules.id, "summary": summary, "players": dict(game.players)}
    if game.seed is not None:
        head["seed"] = f"{game.seed:x}"
    head["undo"] = game.undo_depth
    record = ",\n".join(history.encode(rules, game.last_move, state))
    return (
        f"{compact(head)[:-1]},\n"
        f'"state":{compact(rules.converter.unstructure(state))},\n'
        f"{_content_text(rules, game.content)},\n"
        f'"history":[\n{record}\n]}}\n'
    )


# Content is compared by identity, so these hold the few that are in play.
@lru_cache(maxsize=16)
def _content_text(rules: AnyRuleset, content: Any) -> str:
    return (
        f'"content":{compact(rules.converter.unstructure(content))},\n"order":{compact(list(ordering.orders(content)))}'
    )


@lru_cache(maxsize=16)
def _content(rules: AnyRuleset, text: str, source: str) -> Any:
    content = strict.structure(rules.converter, json.loads(text), rules.content_type, source, SaveError)
    if problems := list(rules.content_problems(content)):
        raise SaveError(strict.report(source, [f"damaged: {problem}" for problem in problems]))
    return content


def loads(text: str, rulesets: Mapping[str, AnyRuleset], source: str = "save") -> Game:
    """The game that `text` holds, or a `SaveError` that says what is wrong with it."""
    try:
        data = json.loads(text)
    except json.JSONDecodeError as cause:
        what = "cut short or damaged" if text.lstrip().startswith("{") else "not a khgame save"
        raise SaveError(f"{source}: {what} (line {cause.lineno}: {cause.msg})") from None
    except (RecursionError, ValueError):
        raise SaveError(f"{source}: not a khgame save") from None
    if not isinstance(data, dict) or type(data.get("format")) is not int or "state" not in data:
        raise SaveError(f"{source}: not a khgame save")
    if data["format"] != FORMAT:
        raise SaveError(f"{source}: saved in format {data['format']}, but this khgame reads format {FORMAT}")
    if not isinstance(data.get("game"), str) or data["game"] not in rulesets:
        raise SaveError(f"{source}: {unknown('game', data.get('game'), rulesets)}")
    rules = rulesets[data["game"]]
    try:
        return _restore(rules, data, source)
    except (LookupError, ValueError, TypeError, AttributeError, AssertionError, RecursionError) as cause:
        # Well-formed records that name things which the game does not have.
        problem = f"damaged: its position does not fit its scenario ({cause!r:.80})"
        raise SaveError(strict.report(source, [problem])) from None


def _restore(rules: AnyRuleset, data: dict[str, Any], source: str) -> Game:
    save = strict.structure(rules.converter, data, _Save, source, SaveError)
    state: State = strict.structure(rules.converter, save.state, rules.state_type, source, SaveError)
    ordering.restore(save.content, save.order)
    state.content = _content(rules, compact(save.content), source)
    entries = [entry for move in save.history for entry in move.log]
    state.log = extended(None, entries)
    if len(entries) != state.logged or not save.history or save.history[0].checkpoint is None:
        raise SaveError(f"{source}: damaged: part of its history is missing")
    if faults := list(rules.faults(state)):
        raise SaveError(strict.report(source, [f"damaged: {fault}" for fault in faults]))

    last = None
    for saved, raw in zip(save.history, data["history"], strict=True):
        last = Move(last, saved.seat, saved.choice)
        last.text = compact(raw)
    assert last is not None
    last.state = state.clone()
    undo: Undo = None
    for move in history.moves(last)[-save.undo - 1 : -1] if save.undo > 0 else ():
        undo = (history.state_after(rules, last, state, move), undo)

    game = Game(rules, state, last, undo)
    game.players = save.players
    game.seed = None if save.seed is None else int(save.seed, 16)
    # Whatever a screen will read must be readable now, when the file can still be named as the cause.
    for seat in game.seats:
        game.view(seat)
    for entry in entries:
        entry.line(state.content)
    return game
