"""Everything that a key can do. The keys, the footer, the palette and the help all come from this list."""

from collections.abc import Iterable, Mapping, Sequence
from string import ascii_uppercase

from attrs import frozen

from khgame.engine.errors import DataError, unknown

#: Where a key applies, with its heading in the help. A narrower scope is tried before "any".
SCOPES = {
    "any": "Anywhere",
    "table": "Looking at the game",
    "play": "Playing",
    "march": "Moving",
    "kingdom": "In Kingdom of Heaven",
    "units": "Picking units",
    "norman": "In Norman Conquests",
    "replay": "In a replay",
    "sandbox": "In the sandbox",
}
_OUTER = {"table": ("any",), "play": ("any", "table"), "replay": ("any", "table")}
_OUTER |= dict.fromkeys(("march", "units", "sandbox"), ("any", "table", "play"))
_OUTER |= dict.fromkeys(("kingdom", "norman"), ("any", "table", "play", "march", "sandbox"))
#: A game's id is a scope, which applies at its table. These are the narrower ones that only it has.
GAME_SCOPES = {"kingdom": ("units",)}
_SHOWN = {
    "escape": "Esc",
    "pageup": "PgUp",
    "pagedown": "PgDn",
    "up": "↑",
    "down": "↓",
    "left": "←",
    "right": "→",
}


@frozen
class Action:
    id: str
    scope: str
    keys: tuple[str, ...]
    #: A word or two for the footer.
    label: str
    about: str
    #: Whether the palette lists it. Moving a cursor from a palette would be no use.
    listed: bool = True


def _quiet(id: str, scope: str, keys: tuple[str, ...], label: str, about: str) -> Action:
    return Action(id, scope, keys, label, about, listed=False)


_COMPASS = {"NW": "q", "N": "w", "NE": "e", "W": "a", "E": "d", "SW": "z", "S": "x", "SE": "c"}
_WAYS = ("up", "down", "left", "right")

ACTIONS: Sequence[Action] = (
    _quiet("accept", "any", ("enter",), "choose", "Take the marked choice"),
    _quiet("next", "any", ("tab", "j"), "next", "Mark the next choice, route or page"),
    _quiet("previous", "any", ("shift+tab", "k"), "previous", "Mark the one before"),
    _quiet("back", "any", ("escape",), "back", "Close a panel, or back out one step"),
    *(_quiet(way, "any", (way,), way, f"Move the cursor {way}") for way in _WAYS),
    _quiet("page_up", "any", ("pageup",), "page up", "Scroll a page up"),
    _quiet("page_down", "any", ("pagedown",), "page down", "Scroll a page down"),
    _quiet("yes", "any", ("y",), "yes", "Yes, or accept the suggestion"),
    _quiet("no", "any", ("n",), "no", "No, or pass"),
    Action("help", "any", ("?",), "help", "The rule for this decision, the keys and the signs on the map"),
    Action("quit", "any", ("ctrl+q", "ctrl+c"), "quit", "Quit: the game is already saved"),
    _quiet("palette", "table", (":", "ctrl+p"), "commands", "List every command"),
    *(_quiet(f"pan_{way}", "table", (f"shift+{way}",), f"pan {way}", f"Pan the map {way}") for way in _WAYS),
    Action("home", "table", ("home",), "home", "Return to where the action is"),
    Action("find", "table", ("/",), "find", "Find a place by any of its names"),
    Action("zoom", "table", ("m",), "zoom", "Zoom the map in or out"),
    Action("whole_map", "table", ("f",), "full map", "Give the map the whole screen, or give it back"),
    Action("inspect", "table", ("i",), "inspect", "All about the place under the cursor"),
    Action("threats", "table", ("t",), "threats", "Lens: where the enemy can reach"),
    Action("hand", "table", ("h",), "hand", "Read your cards or counters"),
    Action("log", "table", ("l",), "log", "The whole log, with every die"),
    Action("forces", "table", ("o",), "forces", "The armies, and their losses"),
    Action("victory", "table", ("v",), "victory", "What wins, and how each side stands"),
    Action("scenario", "table", ("r",), "scenario", "The scenario's special rules"),
    Action("charts", "table", ("#",), "charts", "The charts"),
    Action("manual", "table", ("=",), "manual", "The whole manual"),
    Action("report", "table", (), "report", "Export a report of the game as Markdown"),
    Action("menu", "table", ("ctrl+o",), "menu", "Leave for the menu: the game is already saved"),
    _quiet("proceed", "play", ("space",), "go on", "Take the keyboard at a hand-over, or hurry a bot"),
    Action("undo", "play", ("u",), "undo", "Undo, or ask to go back past a roll"),
    Action("take_back", "play", (), "take back", "Go back past a roll, if both agree"),
    Action("question", "play", (";",), "read all", "Read the question and every choice in full"),
    Action("hint", "play", ("!",), "hint", "Show what a bot would do"),
    Action("orders", "play", ("s",), "orders", "Standing orders"),
    Action("seats", "play", ("@",), "seats", "Seats: who plays each side, the table mode, the bots' pace"),
    Action("chat", "play", (">",), "chat", "Chat, in a game over SSH"),
    Action("faster", "play", ("+",), "faster", "Show a bot's moves faster"),
    Action("slower", "play", ("-",), "slower", "Show a bot's moves slower"),
    Action("name_save", "play", ("ctrl+s",), "name", "Give the save a name"),
    Action("review", "play", (), "replay", "Replay the game so far"),
    Action("guide", "play", (), "guide", "Turn the guide's lessons on or off"),
    Action("resign", "play", (), "resign", "Resign"),
    *(_quiet(f"step_{way.lower()}", "march", (key,), way, f"Step or face {way}") for way, key in _COMPASS.items()),
    _quiet("stop", "march", (".",), "stop", "End the march, the moves or the declaring of attacks"),
    _quiet("all_units", "units", ("a",), "all", "Take all that the leader can command"),
    _quiet("no_units", "units", ("0",), "none", "Take no units"),
    _quiet("cavalry", "units", ("c",), "cavalry", "Take only cavalry"),
    _quiet("garrison", "units", ("x",), "leave one", "Leave the weakest unit behind"),
    _quiet("earlier", "replay", (",",), "back", "One decision back"),
    _quiet("later", "replay", (".", "space"), "on", "One decision on"),
    _quiet("earlier_turn", "replay", ("[",), "turn back", "One card or Activation back"),
    _quiet("later_turn", "replay", ("]",), "turn on", "One card or Activation on"),
    _quiet("earlier_chapter", "replay", ("{",), "far back", "One year or hour back"),
    _quiet("later_chapter", "replay", ("}",), "far on", "One year or hour on"),
    _quiet("first", "replay", ("<",), "start", "To the start"),
    _quiet("last", "replay", (">", "end"), "end", "To the end"),
    Action("sandbox", "sandbox", ("*",), "sandbox", "The sandbox's tools: dice, hands, editor, rewind, bookmarks"),
    Action("provinces", "kingdom", ("g",), "provinces", "Lens: who governs each province"),
    Action("cards", "kingdom", ("b",), "cards", "Browse the cards: in effect, discarded, all"),
    _quiet("never", "kingdom", ("N",), "not this march", "Do not intercept for the rest of this march"),
    _quiet("regroup", "kingdom", ("p",), "pick up", "Pick up or drop off pieces on the march"),
    Action("command", "norman", ("g",), "command", "Lens: the leaders' ranges, and who is out of command"),
    Action("counters", "norman", ("b",), "counters", "The seizure counters: all, and those played"),
    _quiet("turn_left", "norman", ("[",), "turn left", "Turn the whole Battle to its left"),
    _quiet("turn_right", "norman", ("]",), "turn right", "Turn the whole Battle to its right"),
)
BY_ID: Mapping[str, Action] = {action.id: action for action in ACTIONS}


def _key_names() -> set[str]:
    """Wanted only for a player's own keys, so that a report can be drawn without Textual."""
    from textual.keys import Keys

    return {key.value for key in Keys} | {"space"}


class Keymap:
    """The keys in force: the usual ones, but for those that the player has changed."""

    def __init__(self, changes: Mapping[str, Sequence[str]] | None = None, source: str = "keys") -> None:
        self._keys = {action.id: action.keys for action in ACTIONS}
        for id, keys in (changes or {}).items():
            if id not in BY_ID:
                raise DataError(f"{source}: {unknown('action', id, BY_ID)}")
            for key in keys:
                if len(key) == 1 and key in "123456789":
                    raise DataError(f"{source}.{id}: the digits 1 to 9 are kept for choices")
                if key not in _key_names() and (len(key) != 1 or key.isspace()):
                    raise DataError(f"{source}.{id}: {unknown('key', key, _key_names())}")
            self._keys[id] = tuple(keys)
        self._actions: dict[tuple[str, str], str] = {}
        for action in ACTIONS:
            for key in self._keys[action.id]:
                if other := self.action(key, (action.scope, *_OUTER.get(action.scope, ()))):
                    raise DataError(f"{source}: {key!r} would do both {other!r} and {action.id!r}: change one")
                self._actions[action.scope, key] = action.id
        taken = {key for keys in self._keys.values() for key in keys}
        #: Capitals that are free to stand for places and choices.
        self.jumps = "".join(letter for letter in ascii_uppercase if letter not in taken)

    def action(self, key: str, scopes: Iterable[str]) -> str | None:
        return next((self._actions[scope, key] for scope in scopes if (scope, key) in self._actions), None)

    def shown(self, id: str) -> str:
        """The first key of an action as the screen prints it, or "" if it has none."""
        return next(map(_spelt, self._keys[id]), "")

    def all_shown(self, id: str) -> str:
        return " ".join(map(_spelt, self._keys[id]))


def _spelt(key: str) -> str:
    if len(key) == 1:
        return key
    return "+".join(_SHOWN.get(part, part.title()) for part in key.split("+"))
