"""The log, told a batch to a line."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, pairwise

from khgame.engine.frozen import evolve
from khgame.engine.log import Entry, Line
from khgame.engine.wording import listed, plural
from khgame.games.malta import words
from khgame.games.malta.content.bundle import Content
from khgame.games.malta.content.terms import SEATS
from khgame.games.malta.entries import (
    BLOW,
    HURT,
    Checked,
    Fought,
    HourBegan,
    Lost,
    Moved,
    Noted,
    Sickened,
    WallChanged,
    WeekBegan,
)

_MOVES = {
    "site": "guns are sited",
    "redeploy": "units redeploy",
    "land": "units arrive",
    "place": "units are placed",
    "move": "units move",
    "advance": "units advance",
    "retreat": "units retreat",
}


def _follows(first: Entry, entry: Entry, content: Content) -> bool:
    """Whether an entry belongs to the batch that `first` began."""
    match first, entry:
        case Moved(), Moved():
            return (first.how, content.pieces[first.unit].seat) == (entry.how, content.pieces[entry.unit].seat)
        case Fought(), Fought():
            seats = {content.pieces[each.units[0]].seat for each in (first, entry)}
            return first.kind == entry.kind != "shock" and len(seats) == 1
        case Fought(), Lost():
            return entry.cause in ("combat", "trapped")
        case Fought(), Checked() | WallChanged(repaired=False) | Moved(how="retreat"):
            return True
        case Sickened(), Lost():
            return entry.cause == "disease"
        case Lost(), Lost():
            return first.cause == entry.cause == "exhaustion"
        case Noted(), Noted():
            return first.weight == entry.weight == 0
    return False


def _batches(entries: Iterable[Entry], content: Content) -> Iterator[list[Entry]]:
    batch: list[Entry] = []
    for entry in entries:
        if batch and not _follows(batch[0], entry, content):
            yield batch
            batch = []
        batch.append(entry)
    if batch:
        yield batch


def _toll(content: Content, batch: Sequence[Entry]) -> list[str]:
    lost = [each for each in batch if isinstance(each, Lost)]
    steps = Counter[str]()
    for each in lost:
        steps[content.unit_name(each.unit)] += each.steps
    names = ", ".join(name if count == 1 else f"{name} {count}" for name, count in steps.items())
    return [f"{plural(steps.total(), 'step')} lost ({names})"] * bool(lost)


def _fighting(content: Content, first: Fought, batch: Sequence[Entry], lines: Sequence[Line]) -> Iterator[Line]:
    shots = [each for each in batch if isinstance(each, Fought)]
    checks = Counter[str](each.outcome for each in batch if isinstance(each, Checked))
    walls = {each.hex: each for each in batch if isinstance(each, WallChanged)}
    damaged = [each for each in walls.values() if not each.breached(content)]
    told = [
        *_toll(content, batch),
        *(
            f"{checks[id]} {name}"
            for id, name in (("disorder", "disordered"), ("retreat", "driven back"))
            if checks[id]
        ),
        *(
            f"{content.hex_name(each.hex)} {each.damage}/{content.strongpoint_at(each.hex).strength}"
            for each in damaged
        ),
    ]
    if len(shots) == 1:
        verb = "shock" if first.kind == "shock" else "fire at"
        lead = f"{words.units(content, first.units)} {verb} {content.hex_name(first.hex)}"
    else:
        lead = f"{len(shots)} {'guns bombard' if first.kind == 'bombardment' else 'units fire'}"
    nothing = "a hit" if len(shots) == 1 and first.results and not checks else "no effect"
    hurt = any(isinstance(each, Lost) for each in batch)
    details = [
        ". ".join((line.text, *line.details)) if len(shots) > 1 else line.details[0]
        for each, line in zip(batch, lines, strict=True)
        if isinstance(each, Fought | Checked)
    ]
    place = next((each.hex for each in reversed(batch) if isinstance(each, Lost | WallChanged)), first.hex)
    yield Line(
        f"{lead}: {'; '.join(told) or nothing}", tuple(details), lines[0].seat, place, weight=HURT if hurt else 1
    )
    yield from (each.line(content) for each in walls.values() if each.breached(content))


def _told(content: Content, batch: Sequence[Entry]) -> Iterator[Line]:
    first, lines = batch[0], [each.line(content) for each in batch]
    if isinstance(first, Fought):
        yield from _fighting(content, first, batch, lines)
    elif len(batch) == 1:
        yield lines[0]
    elif isinstance(first, Moved):
        hexes = listed(sorted({line.place or "" for line in lines}))
        yield evolve(
            lines[0], text=f"{len(batch)} {_MOVES[first.how]}: {hexes}", weight=max(each.weight for each in lines)
        )
    elif isinstance(first, Noted):
        yield evolve(lines[0], text=f"{len(batch)} units are rebuilt")
    else:
        cause = "Disease" if isinstance(first, Sickened) else "Exhaustion"
        yield evolve(lines[0], text=f"{cause}: {_toll(content, batch)[0]}")


def lately(entries: Sequence[Entry], content: Content) -> list[Line]:
    """Of several hours, all but the last are routine, unless a wall or a strongpoint fell."""
    last = max((at for at, each in enumerate(entries) if isinstance(each, HourBegan | WeekBegan)), default=0)
    several = sum(isinstance(each, HourBegan) for each in entries) > 1
    earlier = lines(entries[:last], content)
    return [
        *(evolve(each, weight=0) if several and each.weight < BLOW else each for each in earlier),
        *lines(entries[last:], content),
    ]


def _hour(content: Content, entries: Sequence[Entry]) -> Iterator[Line]:
    """An hour of a storm as one line, and then its breaches and its end."""
    steps = dict.fromkeys(SEATS, 0)
    for each in entries:
        if isinstance(each, Lost):
            steps[content.pieces[each.unit].seat] += each.steps
    toll = ", ".join(f"{seat.title()} {count}" for seat, count in steps.items())
    began, *rest = lines(entries, content)
    yield Line(f"{began.text}. {f'Steps lost: {toll}' if any(steps.values()) else 'No losses'}")
    yield from (each for each in rest if each.weight >= BLOW)


def story(entries: Sequence[Entry], content: Content) -> list[Line]:
    """For a report: each week's works and bombardment, and every hour of its storm."""
    starts = [at for at, each in enumerate(entries) if not at or isinstance(each, HourBegan | WeekBegan)]
    parts = (entries[start:end] for start, end in pairwise([*starts, len(entries)]))
    told = (_hour(content, part) if isinstance(part[0], HourBegan) else lines(part, content) for part in parts)
    return list(chain.from_iterable(told))


def lines(entries: Iterable[Entry], content: Content) -> list[Line]:
    return [line for batch in _batches(entries, content) for line in _told(content, batch)]
