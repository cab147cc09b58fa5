"""The host's folder of scenarios and errata. It is read again when it changes, and a bad file spoils no other."""

import logging
from contextlib import ExitStack, suppress
from pathlib import Path

from khgame import catalog
from khgame.engine.errors import DataError, KhgameError
from khgame.engine.files import read_toml
from khgame.engine.ruleset import Synopsis
from khgame.engine.text import printable, printable_lines
from khgame.engine.wording import plural

log = logging.getLogger(__name__)


class ClubFolder:
    def __init__(self, path: Path, most_files: int) -> None:
        self.path, self._most_files = path.absolute(), most_files
        #: By the path of each file.
        self.scenarios: dict[str, Synopsis] = {}
        self._in_force = ExitStack()
        self._stamps: object = []

    def files(self) -> list[Path]:
        return sorted(self.path.glob("[!.]*.[tT][oO][mM][lL]"))

    def _stamped(self) -> list[tuple[Path, int, int]]:
        found = []
        for path in self.files():
            with suppress(OSError):
                found.append((path, path.stat().st_size, path.stat().st_mtime_ns))
        return found

    def refresh(self) -> None:
        """Games that have begun are not affected."""
        if (stamps := self._stamped()) == self._stamps:
            return
        self._stamps, self.scenarios = stamps, {}
        self.close()
        if len(stamps) > self._most_files:
            log.error("%s: only the first %d files are read", self.path, self._most_files)
        files = {path: _is_errata(path) for path, _, _ in stamps[: self._most_files]}
        for path in sorted(files, key=lambda path: not files[path]):
            try:
                if files[path]:
                    self._correct(path)
                else:
                    self.scenarios[str(path)] = catalog.synopsis(path)
            except KhgameError as error:
                log.error("%s is left out: %s", printable(path.name), printable_lines(str(error)))
        log.info("The club has %s of its own", plural(len(self.scenarios), "scenario"))

    def _correct(self, path: Path) -> None:
        errata = catalog.open_errata(path)
        if other := catalog.errata_in_force(errata.game):
            raise DataError(f"{other.path} corrects the same game: put them in one file")
        if problems := catalog.errata_problems(errata):
            raise DataError("\n".join(problems))
        self._in_force.enter_context(catalog.corrected_by([errata]))
        log.info("%s corrects every new game of %s", printable(path.name), errata.game)

    def source(self, scenario: str) -> str:
        """The id or path to open, given an id or the name of one of the club's files."""
        return str(self.path / scenario) if scenario.lower().endswith(".toml") else scenario

    def close(self) -> None:
        self._in_force.close()


def _is_errata(path: Path) -> bool:
    with suppress(DataError):
        return "errata" in map(str.lower, read_toml(path))
    return False
