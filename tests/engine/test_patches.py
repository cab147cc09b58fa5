"""Merge patches between snapshots: nested JSON with no nulls."""

import json
from copy import deepcopy
from itertools import pairwise

from hypothesis import given
from hypothesis import strategies as st

from khgame.engine.record.patches import difference, patched

# Few keys, so that two snapshots often share one. No 0 or 1: a field is a flag or a number, never each in turn.
KEYS = st.sampled_from(["a", "b", "c", ""])
LEAVES = st.booleans() | st.integers(2, 4) | st.sampled_from(["", "x"])
VALUES = st.recursive(LEAVES, lambda inner: st.lists(inner, max_size=2) | st.dictionaries(KEYS, inner), max_leaves=8)
SNAPSHOTS = st.dictionaries(KEYS, VALUES | st.dictionaries(KEYS, VALUES))


def as_json(value):
    return json.dumps(value, sort_keys=True)


@given(SNAPSHOTS, SNAPSHOTS)
def test_a_difference_turns_the_first_snapshot_into_the_second_and_changes_neither(before, after):
    originals = deepcopy((before, after))
    patch = json.loads(as_json(difference(before, after)))
    assert as_json(patched(before, patch)) == as_json(after)
    assert (before, after) == originals


@given(st.lists(SNAPSHOTS, min_size=2, max_size=4))
def test_a_chain_of_patches_reaches_each_snapshot(snapshots):
    reached = snapshots[0]
    for before, after in pairwise(snapshots):
        reached = patched(reached, difference(before, after))
        assert reached == after


@given(SNAPSHOTS, SNAPSHOTS)
def test_a_patch_holds_only_what_changed(outer, inner):
    before = {**outer, "nested": {**inner, "changed": 2, "gone": 2}}
    after = {**outer, "nested": {**inner, "changed": 3}}
    assert difference(before, deepcopy(before)) == {}
    assert difference(before, after) == {"nested": {"changed": 3, "gone": None}}
