"""A player's results, read from the finished games in a folder of saves."""

import filecmp
from collections import Counter
from contextlib import suppress
from functools import lru_cache
from pathlib import Path

from attrs import Factory, define

from khgame import catalog
from khgame.engine.errors import SaveError
from khgame.engine.saving import saves
from khgame.match.match import HUMAN
from khgame.match.save_folder import SaveEntry, SaveFolder


@define
class Tally:
    title: str
    seat: str
    against: str
    latest: Path
    #: By "won", "drawn" and "lost".
    games: Counter[str] = Factory(Counter)


@lru_cache(maxsize=1024)
def _loaded_outcome(path: Path, changed: object) -> str:
    with suppress(SaveError):
        return saves.summary(catalog.load(path)).get("outcome", "")
    return ""


def _outcome(save: SaveEntry) -> str:
    """An older save does not say in its summary."""
    return save.summary.get("outcome") or _loaded_outcome(save.path, save.changed)


def _is_copy(save: SaveEntry, other: SaveEntry) -> bool:
    with suppress(OSError):
        return filecmp.cmp(save.path, other.path, shallow=False)
    return False


def tallies(folder: SaveFolder) -> list[Tally]:
    """One for each scenario, seat that a person played and opponent, the latest first. A copy counts once."""
    found: dict[tuple[str, str, str], Tally] = {}
    counted_by_size: dict[int, list[SaveEntry]] = {}
    for save in folder.saves():
        if "result" not in save.summary or save.problem or (outcome := _outcome(save)) in ("", "trial"):
            continue
        counted = counted_by_size.setdefault(save.size, [])
        if any(_is_copy(save, other) for other in counted):
            continue
        counted.append(save)
        for seat in (seat for seat, player in save.players.items() if player == HUMAN):
            others = {"a friend" if each == HUMAN else each for other, each in save.players.items() if other != seat}
            key = save.summary.get("title", ""), seat, ", ".join(sorted(others))
            how = "won" if seat in outcome.split(", ") else "drawn" if outcome == "draw" else "lost"
            found.setdefault(key, Tally(*key, save.path)).games[how] += 1
    return list(found.values())
