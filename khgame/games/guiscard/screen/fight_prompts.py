"""The prompts of a fight by hand. Each phase has the drill's proposal on one key, and its parts beneath."""

from collections.abc import Mapping
from functools import partial

from khgame.engine.decision import Decision, Option
from khgame.engine.frozen import evolve
from khgame.engine.view import View
from khgame.engine.wording import plural
from khgame.games.guiscard import words
from khgame.games.guiscard.queries import prospects
from khgame.games.guiscard.screen.campaign_prompts import title
from khgame.games.guiscard.view import FightFace
from khgame.games.guiscard.words import on_field
from khgame.match.client import Script
from khgame.tui.hexmap.prompt import HexPrompt
from khgame.tui.kit.listing import Item
from khgame.tui.kit.marks import Marks
from khgame.tui.kit.panels import Hint
from khgame.tui.kit.text import FAINT, STRONG, TEXT
from khgame.tui.play.prompt import Prompt, PromptHost

_PHASES = {"set-up": ("set-up", "post"), "shoot": ("shoot",), "move": ("move", "move-man"), "strike": ("strike",)}
_A_TURN = "shoot", "move", "move-man", "strike", "step-forward"
_KEYS = {"done": "stop", "drill": "drill"}
_HARM = "killed", "wounded", "stunned", "unhorsed"


def _as_proposed(host: PromptHost, kinds: tuple[str, ...]) -> Script:
    def moment(view: View) -> object:
        fight = view.position.fight
        return view.position.turn, view.position.meeting, fight.round, fight.over

    began = moment(host.view)
    return lambda decision, view: decision.suggestion if decision.kind in kinds and moment(view) == began else None


def _harm(chances: Mapping[str, float]) -> float:
    return sum(chances.get(each, 0) for each in _HARM)


class PhasePrompt(Prompt):
    """The cursor marks the row of the man, or the target, that it is on."""

    scope = "march"
    on_map = True

    def __init__(self, host: PromptHost, decision: Decision) -> None:
        self.host, self.decision, self._game = host, decision, host.resample()
        self._fight: FightFace = host.view.position.fight
        self._places = prospects.drill_places(self._game) if decision.kind in ("set-up", "move") else {}
        self._targets: list[str] = []
        head = [self._keyed("yes", evolve(self._proposal(), run=self._run(_PHASES[decision.kind]), ink=STRONG))]
        head += [self._keyed("whole_turn", Item("The rest of the turn as proposed", self._run(_A_TURN)))] * (
            decision.kind != "set-up"
        )
        useful = (each for each in decision.options if each.verb != "shoot" or self._may_tell(each))
        self._options = sorted(useful, key=self._order)
        self._first = len(head)
        super().__init__(host, title(decision), [(decision.prompt, TEXT)], [*head, *map(self._item, self._options)])
        self._frame()

    @staticmethod
    def _may_tell(shot: Option) -> bool:
        return any(shot.caption.odds[0].chances.values())

    def _frame(self) -> None:
        side = self._fight.seats.index(self.decision.seat)
        men = [man for man in self._fight.fighters if man.hex and (man.side == side or not self._places)]
        men.sort(key=lambda man: man.side == side)
        if places := [*(on_field(man.hex) for man in men), *map(on_field, self._places.values()), *self._targets]:
            self.host.look_at(*places)

    def point(self, place: str) -> None:
        """Once the cursor has moved, Enter takes only what it is on, and never the whole proposal."""
        super().point(place)
        if self.listing.marked and self.listing.marked.place != place:
            self.unmark()

    def _keyed(self, action: str, item: Item) -> Item:
        return evolve(item, key=self.host.keys.shown(action), action=action)

    def _run(self, kinds: tuple[str, ...]) -> "partial[None]":
        return partial(self.host.answer, self.decision.suggestion or "", then=_as_proposed(self.host, kinds))

    def _proposal(self) -> Item:
        decision = self.decision
        if decision.kind == "set-up":
            return Item("Set up as proposed")
        if decision.kind == "move":
            return Item(f"Move {words.men(len(self._places))}, as proposed" if self._places else "Nobody moves")
        if decision.kind == "shoot":
            captions = [
                decision.options[decision.ids.index(id)].caption for id in prospects.drill_shots(self._game, decision)
            ]
        else:
            captions = prospects.drill_blows(self._game)
        self._targets = [each.place for each in captions if each.place]
        details = tuple(f"{each.label}: {each.details[0].lower()}" for each in captions)
        noun = "shot" if decision.kind == "shoot" else "blow"
        harms = sum(_harm(each.odds[0].chances) for each in captions)
        return Item(
            f"Roll {plural(len(captions), noun)}, for about {harms:.1f} hits" if captions else f"No {noun} is worth it",
            details=details,
        )

    def _order(self, option: Option) -> tuple[int, float]:
        if option.verb in ("shoot", "strike"):
            return 1, -_harm(option.caption.odds[0].chances)
        return (
            (0, 0)
            if option.id in _KEYS
            else (2, 0)
            if option.id == "give-up"
            else (1, int(option.argument) not in self._places)
        )

    def _item(self, option: Option) -> Item:
        caption = option.caption
        item = Item(
            caption.label,
            partial(self.host.answer, option.id, warning=caption.warning),
            details=caption.details,
            place=caption.place,
        )
        if option.id in _KEYS:
            return self._keyed(_KEYS[option.id], item)
        if option.verb == "man":
            to = self._places.get(int(option.argument))
            return evolve(item, note=f"→ {to}" if to else "", ink=TEXT if to else FAINT)
        if not caption.odds:
            return item
        harm = _harm(caption.odds[0].chances)
        return evolve(item, note=f"{harm:.0%}") if harm else evolve(item, note="recoil", ink=FAINT)

    def mark(self, option: str) -> None:
        self.mark_index(next((at for at, each in enumerate(self._options, self._first) if each.id == option), 0))

    def marks(self) -> Marks:
        at = (self.listing.index or 0) - self._first
        option = self._options[at] if at >= 0 else None
        if option is None or not option.arguments:
            return Marks(route=tuple(map(on_field, self._places.values())), covered=frozenset(self._targets))
        man, *foe = (self._fight.fighters[int(each)].hex for each in option.arguments)
        to = self._places.get(int(option.arguments[0]))
        return Marks(chosen=on_field(man), route=(on_field(to),) if to else (), covered=frozenset(map(on_field, foe)))

    def hints(self) -> list[Hint]:
        return [
            ("yes", "as proposed"),
            ("left", "pick"),
            ("next", "next"),
            *[("drill", "drill")] * ("drill" in self.decision.ids),
        ]


class ManPrompt(HexPrompt):
    """The cursor starts where the drill would send him."""

    def __init__(self, host: PromptHost, decision: Decision) -> None:
        super().__init__(host, decision, title(decision))
        self.point(on_field(decision.suggestion[3:]) if decision.suggestion and ":" in decision.suggestion else self.at)
        host.look_at(*filter(None, (decision.place, self.at)))

    def place_of(self, option: Option) -> str:
        return on_field(option.argument)
