"""Textual's drivers for a browser and for Windows, changed to pass their bytes to khgame's input reader."""

from typing import cast

from textual.driver import Driver
from textual.drivers._byte_stream import ByteStream
from textual.drivers.web_driver import WebDriver, _ExitInput

from khgame.tui.app import KhgameApp


def _pass_on(driver: Driver, data: bytes) -> None:
    driver._loop.call_soon_threadsafe(cast(KhgameApp, driver._app).keyboard.feed, data)


class BrowserDriver(WebDriver):
    def run_input_thread(self) -> None:
        packets = ByteStream()
        try:
            for data in filter(None, self._input_reader):
                for kind, payload in packets.feed(data):
                    if kind == "D":
                        _pass_on(self, payload)
                    else:
                        self._on_meta(kind, payload)
        except _ExitInput:
            pass
        finally:
            # With no more keys to come, the game would wait for ever.
            if not self.exit_event.is_set():
                self._app.call_later(self._app.exit)


def windows_driver() -> type[Driver]:
    """Its modules can only be imported on Windows."""
    from textual.drivers import win32
    from textual.drivers.windows_driver import WindowsDriver

    class ConsoleDriver(WindowsDriver):
        def start_application_mode(self) -> None:
            # The thread that reads the console makes its own parser, and cannot be given another.
            vars(win32)["XTermParser"] = lambda debug: self
            super().start_application_mode()

        def feed(self, text: str) -> tuple[()]:
            _pass_on(self, text.encode())
            return ()

        def tick(self) -> tuple[()]:
            return ()

    return ConsoleDriver
