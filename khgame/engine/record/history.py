"""The record of a game: each choice, and what it changed.

Choosing only notes the choice. What it changed is worked out when the game is first saved, and kept
as text, so each move is encoded once. Looking back reads that text and runs no rule.
"""

import json
from collections.abc import Sequence
from threading import Lock
from typing import Any

from khgame.engine.errors import SaveError
from khgame.engine.loading import strict
from khgame.engine.log import Entry, extended, newest
from khgame.engine.record.patches import difference, patched
from khgame.engine.ruleset import AnyRuleset
from khgame.engine.saving.checksums import checksum
from khgame.engine.state import State

# Clones share moves, and a screen saves on a thread of its own.
_ENCODING = Lock()
#: Keeping every snapshot would take too much memory on a server.
_KEEP_EVERY = 16


class Move:
    """One link in the record. The first, and any change made from outside the rules, has no choice."""

    __slots__ = ("__weakref__", "checksum", "choice", "previous", "seat", "snapshot", "state", "text")

    def __init__(
        self, previous: "Move | None", seat: str | None, choice: str | None, state: State | None = None
    ) -> None:
        self.previous = previous
        self.seat = seat
        self.choice = choice
        #: The state afterwards, kept only where it could not be worked out again, or to save the work.
        self.state = state
        #: The last state that was saved after this move, with its JSON, which one save needs several times.
        self.snapshot: tuple[State, Any] | None = None
        #: The move as it stands in a save.
        self.text: str | None = None
        self.checksum = ""

    def set_saved(self, data: Any) -> None:
        self.checksum, self.text = checksum(data), compact(data)


def compact(data: Any) -> str:
    """In ASCII, which no editor's choice of code page can garble."""
    return json.dumps(data, separators=(",", ":"))


def moves(last: Move) -> list[Move]:
    """The record up to `last`, oldest first."""
    found = []
    move: Move | None = last
    while move is not None:
        found.append(move)
        move = move.previous
    found.reverse()
    return found


def applied(state: State, seat: str, choice: str) -> State:
    after = state.clone()
    after.answer(seat, choice)
    after.advance()
    return after


def snapshot_of(rules: AnyRuleset, move: Move, state: State) -> Any:
    """The JSON of `state`, to which `move` led. It is shared, and must not be changed."""
    if (kept := move.snapshot) is None or kept[0] is not state:
        kept = move.snapshot = state, rules.converter.unstructure(state)
    return kept[1]


def encode(rules: AnyRuleset, last: Move, current: State) -> list[str]:
    """The text of each move up to `last`, which led to `current`."""
    with _ENCODING:
        record = moves(last)
        fresh = next((index for index, move in enumerate(record) if move.text is None), len(record))
        if fresh < len(record) or last.state is None:
            last.state = current
        if fresh < len(record):
            before = None
            if fresh:
                before = record[fresh - 1].state or _restore(rules, current.content, record[:fresh])
            _encode_from(rules, before, record[fresh:])
            for move in record[max(fresh - 1, 0) : -1]:
                move.state = move.snapshot = None
        return [move.text or "" for move in record]


def _encode_from(rules: AnyRuleset, before: State | None, fresh: list[Move]) -> None:
    unstructure = rules.converter.unstructure
    old = snapshot_of(rules, previous, before) if before and (previous := fresh[0].previous) else {}
    for move in fresh:
        after = move.state
        if after is None:
            assert before is not None and move.seat is not None and move.choice is not None
            after = applied(before, move.seat, move.choice)
        new = snapshot_of(rules, move, after) if move is fresh[-1] else unstructure(after)
        data: dict[str, Any] = {}
        if move.choice is not None:
            data.update(seat=move.seat, choice=move.choice)
        if before is None or rules.chapter(before) != rules.chapter(after):
            data.update(chapter=rules.chapter(after), checkpoint=new)
        else:
            data["patch"] = difference(old, new)
        if entries := newest(after.log, after.logged - (before.logged if before else 0)):
            data["log"] = [unstructure(entry, Entry) for entry in entries]
        move.set_saved(data)
        before, old = after, new


def state_after(rules: AnyRuleset, last: Move, current: State, move: Move) -> State:
    """The state as it was after `move`, which is `last` or comes before it. For several, use `Positions`."""
    return Positions(rules, last, current).state(len(moves(move)) - 1)


class Positions:
    """The state after each move of a record, at a cost each that does not grow with the record."""

    def __init__(self, rules: AnyRuleset, last: Move, current: State) -> None:
        self._rules, self._content = rules, current.content
        self.texts = encode(rules, last, current)
        self._snapshots: dict[int, Any] = {}
        #: The log as it was with each number of entries, from the present number down.
        self._logs = [current.log]
        while (chain := self._logs[-1]) is not None:
            self._logs.append(chain[1])

    def state(self, index: int) -> State:
        state = _structured(self._rules, self._content, _snapshot(self.texts, index, self._snapshots))
        state.log = self._logs[max(len(self._logs) - 1 - state.logged, 0)]
        return state


def _snapshot(texts: Sequence[str], index: int, kept: dict[int, Any]) -> Any:
    """Patch forward from the nearest checkpoint, or from a snapshot in `kept`, to which some are added."""
    patches = []
    while (snapshot := kept.get(index)) is None:
        data = json.loads(texts[index])
        if "checkpoint" in data or index == 0:
            snapshot = data.get("checkpoint")
            break
        patches.append(data.get("patch", {}))
        index -= 1
    for patch in reversed(patches):
        index, snapshot = index + 1, patched(snapshot, patch)
        if index % _KEEP_EVERY == 0:
            kept[index] = snapshot
    return snapshot


def _structured(rules: AnyRuleset, content: Any, snapshot: Any) -> State:
    state: State = strict.structure(rules.converter, snapshot, rules.state_type, "history", SaveError)
    state.content = content
    return state


def _restore(rules: AnyRuleset, content: Any, record: list[Move]) -> State:
    """Rebuild the state after the last of `record`, and its log."""
    texts = [move.text or "" for move in record]
    state = _structured(rules, content, _snapshot(texts, len(texts) - 1, {}))
    entries = [entry for text in texts for entry in json.loads(text).get("log", ())]
    state.log = extended(None, rules.converter.structure(entries, list[Entry]))
    return state
