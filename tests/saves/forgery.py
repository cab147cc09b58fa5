"""Changing the data of a file as no rule would."""

import json

from khgame.engine.saving import checksums

ODDITIES = [0, -1, 1, 7, 10**6, 10**30, 2.5, True, "", "x", "[b]", "\x1b[2J", [], [[]], ["x"], {}, {"a": 1}]


def resealed(data):
    """The text of a changed save, with checksums that match, so that it reaches the checks behind them."""
    return json.dumps({**data, "checksums": checksums.of_save(data)})


def _keys(data):
    return list(data) if isinstance(data, dict) else range(len(data))


def _some_place(data, dice):
    key = dice.choice(_keys(data))
    deeper = isinstance(data[key], dict | list) and data[key] and dice.random() < 0.9
    return _some_place(data[key], dice) if deeper else (data, key)


def spoil(data, dice):
    """Somewhere, drop a value, double it, nudge it, or put an oddity or one of the file's own in its place."""
    holder, key = _some_place(data, dice)
    value, way = holder[key], dice.random()
    if way < 0.2:
        del holder[key]
    elif way < 0.3 and isinstance(holder, list):
        holder.insert(key, value)
    elif way < 0.5 and type(value) is int:
        holder[key] += dice.choice([-2, -1, 1, 2, 20])
    elif way < 0.75:
        others = (other[at] for other, at in (_some_place(data, dice) for _ in range(30)))
        holder[key] = json.loads(json.dumps(next((each for each in others if type(each) is type(value)), "")))
    else:
        holder[key] = dice.choice(ODDITIES)
