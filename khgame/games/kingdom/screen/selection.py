"""The prompt for picking pieces. The pick is edited freely, and played only when it is accepted."""

from collections import Counter
from collections.abc import Iterator, Mapping

from khgame.engine.decision import Decision
from khgame.engine.frozen import frozen
from khgame.engine.steps import Caption
from khgame.engine.wording import plural
from khgame.games.kingdom.content.bundle import Content
from khgame.games.kingdom.pieces import CAVALRY_MOVEMENT, face
from khgame.games.kingdom.queries.garrisons import needs_garrison, needs_leader
from khgame.games.kingdom.screen.choices import title
from khgame.games.kingdom.screen.wording import leader_text
from khgame.games.kingdom.view import Selection, Stack
from khgame.games.kingdom.words import unit_name
from khgame.tui.kit.listing import Item, Listing
from khgame.tui.kit.panels import Hint
from khgame.tui.kit.text import FAINT, KEY, STRONG, TEXT, WARNING, Row, Span, aimed, clipped, indented, key_hints
from khgame.tui.play.prompt import DIGITS, ENDLESS, Prompt, PromptHost

#: How many of each leader and each kind of unit.
Pick = Mapping[str, int]
#: Chores that come a stack at a time, where one key accepts the suggestion for them all.
_REPEATED = {"quarter": "every stack"}


@frozen
class _Reached:
    """A pick that the rules allow, and the options that make it."""

    pick: Pick
    options: tuple[str, ...]
    #: What accepting it says. None while it is not yet complete.
    going: Caption | None


def _counts(stack: Stack) -> Counter[str]:
    return Counter(stack.leaders) + Counter({units.id: units.count for units in stack.units})


class SelectionPrompt(Prompt):
    scope = "units"
    #: All four arrow keys are its own, so the footer must not offer two of them for the map.
    on_map = True

    def __init__(self, host: PromptHost, decision: Decision, sheet: Selection) -> None:
        super().__init__(host, title(decision), [(decision.prompt, STRONG)])
        self._decision = decision
        self._sheet = sheet
        self._game = host.resample()
        self._available = _counts(sheet.available)
        self._units = [units.id for units in sheet.available.units]
        self._pieces = list(self._available)
        reached = self._reach(_counts(sheet.chosen))
        assert reached is not None
        self._take(self._prudent(reached), len(sheet.available.leaders) if self._units else 0)

    # Asking the rules what may be picked.

    def _changes(self, pick: Pick) -> Iterator[str]:
        """The options that lead to a pick, in the only order that the rules take them."""
        start, leaders = _counts(self._sheet.chosen), self._sheet.available.leaders
        for verb, pieces, sign in (
            ("drop", self._units, -1),
            ("leave", leaders[::-1], -1),
            ("bring", leaders, 1),
            ("take", self._units, 1),
        ):
            for piece in pieces:
                yield from [f"{verb}:{piece}"] * (sign * (pick.get(piece, 0) - start[piece]))

    def _reach(self, pick: Pick) -> _Reached | None:
        game, decision = self._game.clone(), self._decision
        options = list(self._changes(pick))
        for count, option in enumerate(options, 1):
            if option not in decision.ids:
                return None
            game.choose(option)
            after = game.decision
            if after is None or not self._is_this(after):
                # Nothing more could be changed, so the game went on by itself.
                return _Reached(pick, tuple(options), Caption("Take these")) if count == len(options) else None
            decision = after
        going = next((option.caption for option in decision.options if option.id == "go"), None)
        return _Reached(pick, (*options, "go"), going)

    def _is_this(self, decision: Decision) -> bool:
        sheet = decision.sheet
        same = (decision.kind, decision.place) == (self._decision.kind, self._decision.place)
        return same and isinstance(sheet, Selection) and sheet.available == self._sheet.available

    def _filled(self, leaders: Pick, units: list[str]) -> _Reached | None:
        """These leaders, with as many of `units` as they may take, from the first."""
        picks = (Counter(leaders) + Counter(units[:count]) for count in range(len(units), -1, -1))
        return next(filter(None, map(self._reach, picks)), None)

    def _prudent(self, usual: _Reached) -> _Reached:
        """The usual pick, less whoever is needed where it starts."""
        leaders, units = self._leaders(usual.pick), self._listed(usual.pick)
        if needs_garrison(self._game):
            pick, why = (
                self._filled(leaders, units[:-1]),
                "An enemy is in reach, so one unit is left to hold the walls.",
            )
        elif needs_leader(self._game):
            pick = self._filled({**leaders, self._sheet.chosen.leaders[-1]: 0}, units)
            why = "One leader is left, to bring the other units later."
        else:
            return usual
        if pick:
            self.lead = [*self.lead, (why, FAINT)]
        return pick or usual

    def _leaders(self, pick: Pick) -> Pick:
        return {id: pick.get(id, 0) for id in self._sheet.available.leaders}

    def _listed(self, pick: Pick) -> list[str]:
        """The units of a pick, the best first."""
        return [unit for unit in self._units for _ in range(pick.get(unit, 0))]

    # Editing.

    def _take(self, reached: _Reached, index: int | None) -> None:
        self._now = reached
        content: Content = self.host.view.content
        keys = iter(DIGITS)
        items = []
        for piece, most in self._available.items():
            count = reached.pick.get(piece, 0)
            unit = piece in self._units
            items.append(
                Item(
                    unit_name(content, piece) if unit else leader_text(content, piece),
                    lambda: None,
                    next(keys, ""),
                    note=f"◄{count:>2}►/{most}" if unit else "[x]" if count else "[ ]",
                    ink=TEXT if count else FAINT,
                )
            )
        self.listing = Listing(items, index)

    def _settle_on(self, reached: _Reached | None, otherwise: str) -> None:
        if reached is None:
            self.host.say(otherwise)
        else:
            self._take(reached, self.listing.index)

    def _change(self, piece: str, count: int) -> None:
        if not 0 <= count <= self._available[piece]:
            return
        pick = {**self._now.pick, piece: count}
        if piece in self._units:
            self._settle_on(self._reach(pick), "No more units may go: there is no command or room for them.")
        else:
            why = "He may not be added." if count else "He may not be left out: somebody must lead, or stay."
            self._settle_on(self._filled(self._leaders(pick), self._listed(pick)), why)

    def choose(self, index: int) -> None:
        """A piece's own key, or a click, takes one fewer, and after none as many as may go."""
        if index < len(self._pieces):
            self.listing.index, piece = index, self._pieces[index]
            if count := self._now.pick.get(piece, 0):
                self._change(piece, count - 1)
                return
            picks = ({**self._now.pick, piece: count} for count in range(self._available[piece], 0, -1))
            self._settle_on(next(filter(None, map(self._reach, picks)), None), "No more may go.")

    def pick(self, key: str) -> bool:
        if key[0] in "<>" and key[1:].isdigit():
            self.listing.index = int(key[1:])
            return self.act("left" if key[0] == "<" else "right")
        return super().pick(key)

    def act(self, action: str) -> bool:
        now, everyone = self._now.pick, self._listed(self._available)
        presets = {
            "all_units": everyone,
            "no_units": [],
            "cavalry": [unit for unit in everyone if face(unit).movement >= CAVALRY_MOVEMENT],
            "garrison": self._listed(now)[:-1],
        }
        if action in presets:
            self._settle_on(self._filled(self._leaders(now), presets[action]), "That pick is not allowed.")
        elif action in ("up", "down", "next", "previous"):
            self.listing.move(1 if action in ("down", "next") else -1)
        elif action in ("left", "right"):
            piece = self._pieces[self.listing.index or 0]
            self._change(piece, now.get(piece, 0) + (1 if action == "right" else -1))
        elif action == "yes" and self._decision.kind in _REPEATED and self._now.options == ("go",):
            self.host.accept_suggestions((self._decision.kind,))
        elif action in ("accept", "yes"):
            if self._now.going is None:
                self.host.say("More units must be picked first.")
            else:
                going = self._now.going
                warning = going.warning or (f"{going.label}. {' '.join(going.details[:1])}" if going.unsafe else None)
                self.host.answer(*self._now.options, warning=warning)
        else:
            return False
        return True

    # Drawing.

    def rows(self, width: int, height: int) -> list[Row]:
        units, going, keys = self._listed(self._now.pick), self._now.going, self.host.keys
        strength = sum(face(unit).strength for unit in units)
        total = f"{len(units)} of {plural(len(self._listed(self._available)), 'unit')}, strength {strength}"
        accept = (
            Span(f" {keys.shown('accept')} ", KEY),
            Span(going.label if going else "Pick more units", STRONG),
        )
        tail = [*(indented(total, width, TEXT, 1) if self._units else ()), aimed(accept, "action:accept")]
        if self._decision.kind in _REPEATED and self._now.options == ("go",):
            every = (
                Span(f" {keys.shown('yes')} ", KEY),
                Span(f"As suggested, for {_REPEATED[self._decision.kind]}"),
            )
            tail.append(aimed(every, "action:yes"))
        for line in going.details if going else ():
            tail += indented(line, width, WARNING if line.startswith(("!", "No unit")) else FAINT, 3)
        presets = [(keys.shown(id), label, f"action:{id}") for id, label in self._presets()]
        tail += [(Span(" "), *row) for row in key_hints(presets, width - 1)]
        room = max(height - len(tail), min(height - 2, len(self._pieces) + 2, 8), 1)
        rows = [*map(self._with_arrows, super().rows(width, room)), *tail]
        self.cut = len(rows) > height
        return clipped(rows, height)

    def in_full(self, width: int) -> list[Row]:
        return self.rows(width, ENDLESS)

    def _with_arrows(self, row: Row) -> Row:
        """The two halves of a count answer the mouse separately."""
        if not row or not row[-1].text.startswith(" ◄"):
            return row
        text, ink, target = row[-1]
        index = (target or "").removeprefix("item:")
        return *row[:-1], Span(text[:3], ink, f"key:<{index}"), Span(text[3:], ink, f"key:>{index}")

    def _presets(self) -> list[Hint]:
        presets = [
            ("all_units", "all"),
            ("no_units", "none"),
            ("cavalry", "cavalry"),
            ("garrison", "leave one"),
        ]
        return presets if self._units else []

    def brief(self) -> str:
        return f"{self.lead[0][0]}  ► {plural(len(self._listed(self._now.pick)), 'unit')}"

    def hints(self) -> list[Hint]:
        return [("accept", "accept"), ("down", "piece"), ("right", "fewer, more")]
