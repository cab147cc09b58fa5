"""Turn JSON and TOML data into attrs records, refusing whatever is not exactly right.

Left to itself cattrs ignores a misspelt key, reads "false" as true and splits a string into letters.
"""

import re
from collections.abc import Callable, Iterator, Mapping
from functools import cache
from typing import Any, Literal, TypeVar, get_args, get_origin

from attrs import NOTHING, Factory, fields, has, resolve_types
from cattrs import Converter
from cattrs.errors import (
    AttributeValidationNote,
    BaseValidationError,
    ForbiddenExtraKeysError,
    IterableValidationNote,
)

from khgame.engine.errors import KhgameError, unknown
from khgame.engine.frozen import key_of
from khgame.engine.text import printable_lines

T = TypeVar("T")
Hook = Callable[[Any, Any], Any]

MOST_PROBLEMS = 20
#: Control characters, by which text could drive a terminal, and halves of characters.
UNPRINTABLE = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\ud800-\udfff]")
_PLAIN = frozenset({str, int, bool, float, type(None)})
_KINDS = {
    str: "text",
    int: "a whole number",
    float: "a number",
    bool: "true or false",
    list: "a list",
    dict: "a table",
}


def _expect(value: Any, kind: type) -> Any:
    if type(value) is not kind:
        found = _KINDS[type(value)] if type(value) in (list, dict) else repr(value)[:60]
        raise ValueError(f"expected {_KINDS[kind]}, found {found}{_remedy(value, kind)}")
    return value


def _remedy(value: Any, kind: type) -> str:
    if kind is list and not isinstance(value, dict):
        return ": put it in [square brackets]"
    if kind is str and isinstance(value, int | float):
        return ': put it in "quotes"'
    bare = {bool: "true|false", int: r"-?\d+", float: r"-?[\d.]+"}.get(kind)
    return ": take away the quotes" if bare and isinstance(value, str) and re.fullmatch(bare, value) else ""


def _text(value: Any, _: Any) -> Any:
    if UNPRINTABLE.search(_expect(value, str)):
        raise ValueError("text may not hold control characters")
    return value


def _number(value: Any, _: Any) -> Any:
    if type(value) is not int and not abs(_expect(value, float)) < 1e9:
        raise ValueError(f"expected a number, found {value}")
    return value


def _one_of(value: Any, literal: Any) -> Any:
    if value not in get_args(literal):
        raise ValueError(unknown("value", value, get_args(literal)))
    return value


def _shaped(kind: type, hook: Hook) -> Hook:
    return lambda value, cls: hook(_expect(value, kind), cls)


def make_converter() -> Converter:
    converter = Converter(
        unstruct_collection_overrides={frozenset: sorted, tuple: list},
    )
    converter.register_structure_hook(str, _text)
    converter.register_structure_hook(float, _number)
    converter.register_structure_hook(int, lambda value, _: _expect(value, int))
    converter.register_structure_hook(bool, lambda value, _: _expect(value, bool))
    converter.register_structure_hook_func(lambda cls: getattr(cls, "__origin__", None) is Literal, _one_of)

    def guard(applies: Callable[[Any], bool], kind: type, make: Callable[[Any], Hook]) -> None:
        converter.register_structure_hook_factory(applies, lambda cls: _shaped(kind, make(cls)))

    def items(cls: Any) -> Hook:
        origin, args = cls.__origin__, get_args(cls)
        same = origin is not tuple or args[-1] is Ellipsis

        def structure(values: list[Any], _: Any) -> Any:
            if not same and len(values) != len(args):
                raise ValueError(f"expected a list of {len(args)}, found {len(values)}")
            kinds = [args[0]] * len(values) if same else args
            return origin(_each(converter, zip(range(len(values)), values, kinds, strict=True), cls))

        return structure

    def pairs(cls: Any) -> Hook:
        key_kind, kind = get_args(cls)

        def structure(values: dict[str, Any], _: Any) -> Any:
            keys = [converter.structure(key, key_kind) for key in values]
            return dict(zip(keys, _each(converter, ((k, v, kind) for k, v in values.items()), cls), strict=True))

        return structure

    guard(lambda cls: get_origin(cls) in (tuple, list, frozenset), list, items)
    guard(lambda cls: get_origin(cls) in (dict, Mapping), dict, pairs)
    guard(has, dict, lambda cls: _record_reader(converter, cls))
    converter.register_unstructure_hook_factory(has, lambda cls: _record_writer(converter, cls))
    return converter


def _arguments(cls: type) -> dict[str, Any]:
    """The fields of a record that a file holds, by their keys."""
    if any(isinstance(each.type, str) for each in fields(cls)):
        resolve_types(cls)
    return {key_of(each): each for each in fields(cls) if each.init}


def _record_reader(converter: Converter, cls: type) -> Hook:
    """cattrs would compile a function for each class, and a scenario has so many that the first frame would wait."""
    wanted = _arguments(cls)

    @cache
    def hook(name: str) -> Hook:
        return converter.get_structure_hook(wanted[name].type)

    def structure(values: dict[str, Any], _: Any) -> Any:
        done, errors = {}, []
        for name, each in wanted.items():
            if name in values or each.default is NOTHING:
                try:
                    done[each.alias] = hook(name)(values[name], each.type)
                except Exception as error:
                    error.add_note(AttributeValidationNote("", name, each.type))
                    errors.append(error)
        if extra := values.keys() - wanted:
            errors.append(ForbiddenExtraKeysError("", cls, extra))
        if errors:
            raise BaseValidationError("", errors, cls)
        try:
            return cls(**done)
        except Exception as error:
            raise BaseValidationError("", [error], cls) from None

    return structure


def _record_writer(converter: Converter, cls: type) -> Callable[[Any], dict[str, Any]]:
    """As with the reader, nothing is compiled. Fields that are needed come first, and defaults are left out."""
    wanted = dict(sorted(_arguments(cls).items(), key=lambda pair: pair[1].default is not NOTHING))
    hook = cache(lambda name: converter.get_unstructure_hook(wanted[name].type))
    defaults = [
        (name, each.name, each.default.factory() if type(each.default) is Factory else each.default)
        for name, each in wanted.items()
    ]
    return lambda record: {
        name: value if value.__class__ in _PLAIN else hook(name)(value)
        for name, attribute, default in defaults
        if (value := getattr(record, attribute)) != default
    }


def _each(converter: Converter, items: Iterator[tuple[Any, Any, Any]], cls: Any) -> list[Any]:
    done, errors = [], []
    for index, value, kind in items:
        try:
            done.append(converter.structure(value, kind))
        except Exception as error:
            error.add_note(IterableValidationNote("", index, kind))
            errors.append(error)
            if len(errors) > MOST_PROBLEMS:
                break
    if errors:
        raise BaseValidationError("", errors, cls)
    return done


def add_family(converter: Converter, base: type, key: str, classes: Mapping[str, type]) -> None:
    """Read and write the subclasses of `base` as tables whose `key` holds the tag."""

    @cache
    def reader(cls: type) -> Hook:
        return _record_reader(converter, cls)

    @cache
    def writer(cls: type) -> Callable[[Any], dict[str, Any]]:
        return _record_writer(converter, cls)

    def structure(value: Any, _: Any) -> Any:
        rest = dict(_expect(value, dict))
        tag = _expect(rest.pop(key) if key in rest else value[key], str)
        if tag not in classes:
            raise ValueError(unknown(key, tag, classes))
        return reader(classes[tag])(rest, classes[tag])

    converter.register_structure_hook_func(lambda cls: cls is base, structure)
    converter.register_unstructure_hook_func(
        lambda cls: cls is base, lambda record: {key: record.tag, **writer(record.__class__)(record)}
    )


def structure(converter: Converter, data: Any, cls: type[T], source: str, error: type[KhgameError]) -> T:
    """`data` as a `cls`, or an `error` that gives each problem with its place in `source`."""
    try:
        return converter.structure(data, cls)
    except (BaseValidationError, ValueError, KeyError, RecursionError) as cause:
        raise error(report(source, list(_problems(cause, "")))) from None


def attempt(converter: Converter, data: Any, cls: type[T]) -> tuple[T | None, Iterator[str]]:
    """`data` as a `cls`, or else None with each problem after its path."""
    try:
        return converter.structure(data, cls), iter(())
    except (BaseValidationError, ValueError, KeyError, RecursionError) as cause:
        return None, _problems(cause, "")


def report(source: str, problems: list[str]) -> str:
    lines = [f"{source}: {problem}" for problem in problems[:MOST_PROBLEMS]]
    if len(problems) > MOST_PROBLEMS:
        lines.append(f"{source}: and more")
    return printable_lines("\n".join(lines))


def _problems(error: BaseException, path: str) -> Iterator[str]:
    for note in getattr(error, "__notes__", ()):
        if isinstance(note, AttributeValidationNote):
            path += f".{note.name}"
        elif isinstance(note, IterableValidationNote):
            path += f"[{note.index + 1}]" if isinstance(note.index, int) else f".{note.index}"
    where = f"{path.lstrip('.')}: " if path else ""
    if isinstance(error, BaseValidationError):
        for each in error.exceptions:
            yield from _problems(each, path)
    elif isinstance(error, ForbiddenExtraKeysError):
        known = _arguments(error.cl)
        yield from (where + unknown("key", key, known) for key in sorted(error.extra_fields))
    elif isinstance(error, KeyError):
        named = path.endswith(f".{error.args[0]}")
        yield f"{where}missing: add this key" if named else f"{where}{error.args[0]!r} is missing"
    elif isinstance(error, RecursionError):
        yield "nested too deeply"
    else:
        yield f"{where}{error.args[0] if error.args else error}"
