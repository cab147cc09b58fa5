"""A position inside a scenario file, for a game that has no words of its own for one: a state as a save holds it."""

import json
from collections.abc import Iterator, Mapping
from contextlib import suppress
from textwrap import wrap
from typing import Any

from attrs import fields

from khgame.engine.errors import DataError, KhgameError
from khgame.engine.log import Remark
from khgame.engine.ruleset import AnyRuleset, Ruleset, S
from khgame.engine.saving import migration
from khgame.engine.saving.checksums import checksum
from khgame.engine.saving.saves import FORMAT, MIGRATIONS

_HEAD = """\
# Written from the sandbox. Play starts from `position`, with new dice and whatever is secret dealt afresh.
# Rules may be changed or added. The set-up and starting figures no longer count: change those in the sandbox.

"""
_WIDTH = 110


def _parsed(text: str) -> dict[str, Any]:
    data: dict[str, Any] = json.loads(text.replace("\n", ""))
    return data


def damage(text: str) -> Iterator[str]:
    """Why the text is not one that the sandbox wrote."""
    with suppress(ValueError, TypeError, KeyError, AttributeError, RecursionError):
        data = _parsed(text)
        if data.pop("checksum") == checksum(data) and isinstance(data["options"], dict):
            if data["format"] not in range(1, FORMAT + 1):
                yield "position: it was written by a later khgame: upgrade"
            return
    yield "position: it is damaged, or was edited by hand. Undo the edit: the sandbox is the way to change a position"


def options(text: str) -> dict[str, str]:
    return dict(_parsed(text)["options"])


def opened(rules: Ruleset[Any, S], content: Any, text: str, key: str) -> S:
    data = _parsed(text)
    save = {"game": rules.id, "state": data["state"], "history": []}
    migration.migrate(save, data["format"], FORMAT, MIGRATIONS)
    state = rules.converter.structure(save["state"], rules.state_type)
    state.content, state.key = content, key
    rules.redeal(state, None)
    state.record(Remark("Play starts from a position that was written in the sandbox."))
    return state


def problems(rules: AnyRuleset, content: Any, text: str) -> list[str]:
    """What is wrong with the position, if any, of content that is otherwise sound."""
    if not text or (found := list(damage(text))):
        return found if text else []
    misfit = "position: it does not fit the rest of the file"
    try:
        state = opened(rules, content, text, "")
        if faults := list(rules.faults(state)):
            return [f"{misfit}: it breaks the rule that {fault}" for fault in faults]
        state.advance()
        rules.position(state, None)
    except Exception:  # It names pieces or places that the file no longer has.
        return [f"{misfit}: put back the pieces, places and cards that it had"]
    return []


def _usual(rules: AnyRuleset, record: Any, key: str, value: object) -> object:
    """A part of the game's own data, as it would be written out."""
    kind: Any = next((each.type for each in fields(type(record)) if each.name == key), None)
    with suppress(KhgameError, ExceptionGroup, TypeError):  # Each scenario may have to complete it.
        return rules.converter.unstructure(rules.converter.structure(value, kind), kind)
    return None


def _keys(rules: AnyRuleset, content: Any, scenario: Any) -> dict[str, Any]:
    """What a file must say to give this content."""
    plain = rules.converter.unstructure
    whole = {key: value for key, value in plain(content).items() if key in rules.own_data()} | plain(scenario)
    whole.pop("position", None)
    if book := {**rules.scenarios(), **rules.examples()}.get(scenario.id):
        shipped = rules.read(book, {})
        if {key: value for key, value in plain(shipped).items() if key in rules.own_data()} | plain(
            shipped.scenario
        ) == whole:
            return {"base": scenario.id}
    removed = {}
    for key, value in rules.own_data().items():
        if key != "format" and whole.get(key) == _usual(
            rules, scenario if hasattr(scenario, key) else content, key, value
        ):
            del whole[key]
        elif isinstance(value, dict):
            # Tables join key by key, so one that differs is emptied first.
            removed[key] = list(value)
    return {**whole, "remove": removed} if removed else whole


def _without_none(data: Any) -> Any:
    if isinstance(data, dict):
        return {key: _without_none(value) for key, value in data.items() if value is not None}
    return [_without_none(each) for each in data] if isinstance(data, list | tuple) else data


def as_scenario(rules: AnyRuleset, state: Any, title: str, scenario: Any, settled: Mapping[str, str]) -> str:
    """The text of a file for `scenario`, starting from the state. `settled` are the options that the position fixes."""
    import tomlkit

    if state.result is not None:
        raise DataError("The game is over. Go back first.")
    bare = state.clone()
    bare.key, bare.drawn, bare.script, bare.whispers, bare.logged = "", 0, (), {}, 0
    data = {"format": FORMAT, "options": dict(settled), "state": rules.converter.unstructure(bare)}
    text = json.dumps(data | {"checksum": checksum(data)}, separators=(",", ":")).replace("'", "\\u0027")
    lines = wrap(text, _WIDTH, drop_whitespace=False, break_on_hyphens=False)
    names = {
        "id": f"{scenario.id}-position" if len(scenario.id) <= 15 else "position",
        "title": title[:60] or scenario.title,
    }
    position = {"position": tomlkit.string("\n" + "\n".join(lines) + "\n", literal=True, multiline=True)}
    return _HEAD + tomlkit.dumps(_without_none(_keys(rules, state.content, scenario)) | names | position)
