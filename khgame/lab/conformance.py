"""The checker that every game must pass: random play, with the engine's promises tested along the way."""

import json
import traceback
from collections.abc import Callable
from pathlib import Path
from random import Random
from typing import Any

from attrs import Factory, define

from khgame import catalog
from khgame.engine.files import write_text
from khgame.engine.frozen import frozen
from khgame.engine.game import Game
from khgame.engine.record.history import compact
from khgame.engine.saving import saves
from khgame.engine.view import plain
from khgame.lab.batch import LONGEST_GAME
from khgame.lab.previews import Previews

#: A redeal with only two outcomes would give the same one this many times running about once in 10^9.
DEALS_TRIED = 30


class Broken(Exception):
    """A promise that a game did not keep."""


@frozen
class Depth:
    """The share of decisions at which each kind of check is made."""

    secrets: float = 0.02
    saves: float = 0.002
    #: The invariants, and undo.
    choices: float = 1
    #: Whether each roll is compared with its preview.
    previews: bool = True


@define
class Report:
    decisions: int = 0
    failure: str | None = None
    #: A save of the game just before the failure, if there was one and it could be written.
    file: Path | None = None
    #: The kinds of decision that were asked.
    kinds: set[str] = Factory(set)
    previews: Previews = Factory(Previews)


def _require(holds: object, promise: str) -> None:
    if not holds:
        raise Broken(promise)


def _snapshot(game: Game) -> Any:
    return game.rules.converter.unstructure(game.state)


def check_words(game: Game) -> None:
    """Everything that a screen could ask about the decision can be said."""
    decision = game.decision
    assert decision is not None
    _require(decision.prompt and decision.public_prompt, "a decision has a prompt")
    _require(all(option.label for option in decision.options), "each option has a label")
    _require(decision.suggestion in (None, *decision.ids), "a suggestion is one of the options")
    suggested = (option.caption for option in decision.options if option.id == decision.suggestion)
    _require(not any(caption.unsafe for caption in suggested), "a suggestion is never an unsafe option")
    _require(all(refusal.reason for refusal in decision.refusals), "a refusal gives its reason")
    _ = decision.details, decision.place, decision.sheet


def check_sealed(game: Game, random: Random) -> None:
    """Seats that decide at once may answer in any order, and none learns anything from another's answer."""
    pending = game.pending
    seats = [decision.seat for decision in pending]
    _require(seats == [seat for seat in game.seats if seat in seats], "sealed questions are pushed in seat order")
    answers = [(random.choice(decision.ids), decision.seat) for decision in pending]
    forward, backward = game.clone(), game.clone()
    for ahead, behind in zip(answers, reversed(answers), strict=True):
        forward.choose(*ahead)
        backward.choose(*behind)
    _require(forward.state == backward.state, "the order of sealed answers makes no difference")
    for answered in pending if len(pending) > 1 else ():
        one, other = game.clone(), game.clone()
        one.choose(answered.ids[0], answered.seat)
        other.choose(answered.ids[-1], answered.seat)
        _require(one.state.drawn == game.state.drawn, "a sealed answer rolls no die")
        for seat in {*game.seats, None} - {answered.seat}:
            seen, also = (plain(each.view(seat).position) for each in (one, other))
            _require(seen == also and one.state.logged == game.state.logged, "a sealed answer shows to nobody else")


def check_secrets(game: Game, seed: int) -> None:
    before = _snapshot(game)
    for seat in (*game.seats, None):
        seen = game.view(seat).to_dict()
        _require(json.loads(json.dumps(seen)) == seen, "a view is plain JSON data")
        twin = game.resample(seat, seed)
        _require(twin.view(seat).to_dict() == seen, f"the view and options of {seat} are the same after resample")
        _require(not twin.can_undo and twin.seed is None, "a resample has no undo and no seed")
        _require(twin.state.key != game.state.key, "a resample has dice of its own")
        _require(not list(game.rules.faults(twin.state)), "a resample keeps the invariants")
        _require(
            _snapshot(twin.resample(seat, seed + 1)) == _snapshot(game.resample(seat, seed + 1)),
            f"games that differ only in what {seat} cannot know resample alike",
        )
        if game.rules.has_secrets(game.state, seat):
            first = _deal(twin)
            deals = (_deal(game.resample(seat, seed + 1 + tried)) for tried in range(DEALS_TRIED))
            _require(any(deal != first for deal in deals), "different seeds give different deals")
    check_words(game)
    if game.decision and game.decision.sealed:
        check_sealed(game, Random(seed))
    _require(_snapshot(game) == before, "taking a view changes nothing")


def _deal(game: Game) -> Any:
    return {key: value for key, value in _snapshot(game).items() if key not in ("key", "drawn")}


def check_save(game: Game, choice: str | None) -> None:
    text = saves.dumps(game)
    loaded = saves.loads(text, {game.rules.id: game.rules})
    _require(loaded.state == game.state and saves.dumps(loaded) == text, "a save round trip changes nothing")
    _require(loaded.decision == game.decision, "a loaded game asks the same")
    for seat in game.seats:
        _require(loaded.view(seat).entries() == game.view(seat).entries(), "a loaded game has the same log")
    if game.can_undo:
        undone, also = game.clone(), loaded.clone()
        undone.undo()
        also.undo()
        _require(undone.state == also.state and undone.decision == also.decision, "undo survives a save")
    if choice is not None:
        game = game.clone()
        game.choose(choice)
        loaded.choose(choice)
        _require(loaded.state == game.state and loaded.decision == game.decision, "a loaded game goes on alike")


def check_choice(game: Game, choice: str) -> None:
    """Make the choice, and see that undo is open only when it may be, and then exact."""
    before, decision, state = game.clone(), game.decision, game.state.clone()
    assert decision is not None
    _require(len(set(decision.ids)) == len(decision.ids), "option ids are distinct")
    _require(len(decision.ids) > 1 or decision.private, "a decision with one option answers itself")
    game.choose(choice)
    _require(before.state == state, "choosing leaves a clone alone")
    _require((game.decision is None) == (game.result is not None), "a game asks a question until it has a result")
    for fault in game.rules.faults(game.state):
        raise Broken(fault)
    if not game.can_undo:
        return
    asked = game.decision
    _require(game.state.drawn == state.drawn, "undo is closed after a roll or a draw")
    _require(asked is not None and asked.seat == decision.seat, "undo is closed once another seat is asked")
    _require(game.state.whispers == state.whispers, "undo is closed once a secret is learnt")
    undone = game.clone()
    undone.undo()
    same = undone.state == state and undone.state.log is state.log and undone.decision == decision
    _require(same and undone.can_undo == before.can_undo, "choose-then-undo restores the game exactly")


def check_game(
    game: Game,
    seed: int,
    depth: Depth,
    failures: Path | None = None,
    stage: Callable[[Game], object] | None = None,
) -> Report:
    """Play `game` to its end at random. `stage` may change the position before each decision."""
    random, report, choice, before = Random(seed), Report(), None, game.clone()
    try:
        while game.decision is not None:
            _require(report.decisions < LONGEST_GAME, "a game comes to an end")
            if stage is not None:
                last = game.last_move
                stage(game)
                if game.last_move is not last:
                    report.previews.forget()
            if (decision := game.decision) is None:
                break
            before, choice = game.clone(), random.choice(decision.ids)
            # The first of each kind of decision is always looked at closely.
            new = decision.kind not in report.kinds and depth.secrets > 0
            report.kinds.add(decision.kind)
            if random.random() < depth.secrets or new:
                check_secrets(game, seed)
            if random.random() < depth.saves:
                check_save(game, choice)
            if random.random() < depth.choices:
                check_choice(game, choice)
            else:
                game.choose(choice)
            for fault in report.previews.broken(before, decision.seat, choice, game) if depth.previews else ():
                raise Broken(f"a preview is a promise: {fault}")
            report.decisions += 1
        before, choice = game.clone(), None
        _check_ending(game, depth.saves > 0)
    except Exception as error:
        report.failure = f"broken: {error}" if isinstance(error, Broken) else traceback.format_exc(limit=-5)
        if failures is not None:
            name = f"{game.rules.id}-{game.rules.setup(game.content)['id']}-{seed}.json"
            report.file = _leave_file(
                before, failures / "".join(c for c in name if c.isalnum() or c in "-."), seed, choice
            )
    return report


def _check_ending(game: Game, save: bool) -> None:
    _require(game.result is not None and game.result.reason, "a result gives its reason")
    for fault in game.rules.faults(game.state):
        raise Broken(fault)
    _require(all(line.text for line in game.view(game.seats[0]).lines()), "the log can be read")
    if save:
        check_save(game, None)


def _leave_file(game: Game, path: Path, seed: int, choice: str | None) -> Path:
    """An ordinary save, which `resume` opens, with a note beside it of the choice that failed."""
    catalog.save(game, path)
    write_text(path.with_suffix(".next"), compact({"seed": seed, "choice": choice}) + "\n")
    return path


def reproduce(game: Game, path: Path) -> None:
    """Repeat every check on the decision at which `game`, loaded from `path`, failed."""
    note = json.loads(path.with_suffix(".next").read_text(encoding="utf-8"))
    if note["choice"] is None:
        _check_ending(game, save=True)
    else:
        check_secrets(game, note["seed"])
        check_save(game, note["choice"])
        check_choice(game, note["choice"])
