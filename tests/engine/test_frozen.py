"""The project's `frozen` makes classes that behave as attrs' own do."""

import pickle
from itertools import product

import attrs
import pytest

from khgame.engine.frozen import evolve, frozen
from khgame.engine.steps import Caption


def samples(decorate):
    @decorate
    class Empty:
        pass

    @decorate
    class One:
        a: int

    @decorate
    class Same(One):
        pass

    @decorate
    class More(One):
        b: tuple = ()
        hidden: int = attrs.field(default=0, eq=False, repr=False)

    return [Empty(), Empty(), One(1), One(1), One(2), Same(1), More(1), More(1, hidden=5), More(1, ("x",)), 1, (1,)]


def test_records_are_equal_and_shown_as_attrs_would_have_them():
    ours, theirs = samples(frozen), samples(attrs.frozen)
    assert list(map(repr, ours)) == list(map(repr, theirs))
    assert [(a == b, a != b) for a, b in product(ours, ours)] == [(a == b, a != b) for a, b in product(theirs, theirs)]
    assert len(set(ours)) == len(set(theirs)) == 8


def test_a_record_can_be_sent_to_a_worker():
    caption = Caption("Pass", ("a detail",))
    assert pickle.loads(pickle.dumps(caption)) == caption


def test_a_copy_with_changes_is_what_attrs_would_make():
    @frozen
    class Named(Caption):
        extra: int = attrs.field(default=0, kw_only=True)

    for record in (Caption("Pass", ("a detail",)), Named("Pass", extra=3)):
        assert evolve(record, label="March", unsafe=True) == attrs.evolve(record, label="March", unsafe=True)
        assert record.label == "Pass"
        with pytest.raises((AttributeError, TypeError)):
            evolve(record, lable="March")
