"""A new errata file, which holds all of a game's own data and so changes nothing until it is typed over."""

from collections.abc import Iterator, Mapping
from typing import Any

import tomlkit

from khgame.engine.ruleset import AnyRuleset

_HEAD = """\
# Errata for {title}. As it stands this file changes nothing: type over whatever differs from your copy.
# Any line or table may be deleted, and then keeps its usual value. docs/errata.md has the rest.
#
#   khgame check FILE             tries it on every scenario
#   khgame show {first} --errata FILE
#
# A change to one scenario goes at the end of the file, under [scenarios.{first}].

errata = "{id}"
"""
#: Tables that lie deeper than this are written on one line.
_DEEPEST_HEADING = 3
_LONGEST_LINE = 100


def _inline(value: Any) -> str:
    if isinstance(value, dict):
        return (
            "{ " + ", ".join(f"{tomlkit.key(key).as_string()} = {_inline(each)}" for key, each in value.items()) + " }"
        )
    return f"[{', '.join(map(_inline, value))}]" if isinstance(value, list) else tomlkit.item(value).as_string()


def _value(value: Any) -> str:
    if isinstance(value, str) and "\n" in value:
        return tomlkit.string(f"\n{value}", multiline=True).as_string()
    if isinstance(value, list) and len(_inline(value)) > _LONGEST_LINE:
        return "[\n" + "".join(f"    {_inline(each)},\n" for each in value) + "]"
    return _inline(value)


def _table(data: Mapping[str, Any], heading: tuple[str, ...]) -> Iterator[str]:
    def is_table(value: Any) -> bool:
        nested = isinstance(value, dict) and len(heading) < _DEEPEST_HEADING
        return nested and (len(heading) < 2 or len(_inline(value)) > _LONGEST_LINE)

    named = {tomlkit.key(key).as_string(): value for key, value in data.items()}
    lines = [f"{key} = {_value(value)}" for key, value in named.items() if not is_table(value)]
    yield from [f"\n[{'.'.join(heading)}]"] * bool(heading and lines) + lines
    for key, value in named.items():
        if is_table(value):
            yield from _table(value, (*heading, key))


def template(rules: AnyRuleset) -> str:
    data = {key: value for key, value in rules.own_data().items() if key != "format"}
    head = _HEAD.format(title=rules.info.title, id=rules.id, first=next(iter(rules.scenarios())))
    return "\n".join((head, rules.errata_preamble(), *_table(data, ()), ""))
