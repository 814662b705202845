"""Makes every way of stopping the server end like Ctrl-C, so that it makes a last backup."""

import signal
import sys
import time
from types import FrameType

from uvicorn.supervisors import Multiprocess

CTRL_CLOSE_EVENT = 2
# How long Windows lets a process run after its window is closed.
CLOSING_SECONDS = 5


class WorkerSupervisor(Multiprocess):
    def handle_hup(self) -> None:
        """uvicorn would restart the workers, with no terminal left to stop them from."""
        self.handle_term()


def treat_all_as_ctrl_c() -> None:
    # uvicorn raises the signal again after it stops, and the default for these would end the process.
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    if sys.platform == "win32":
        signal.signal(signal.SIGBREAK, signal.default_int_handler)
        ctypes.windll.kernel32.SetConsoleCtrlHandler(_window_closed, True)
    elif signal.getsignal(signal.SIGHUP) is not signal.SIG_IGN:  # as it is under nohup
        signal.signal(signal.SIGHUP, _terminal_closed)


def _terminal_closed(number: int, frame: FrameType | None) -> None:
    # The shell and the kernel may each send one, and a second would interrupt the backup.
    signal.signal(number, signal.SIG_IGN)
    signal.raise_signal(signal.SIGTERM)


if sys.platform == "win32":
    import ctypes

    @ctypes.WINFUNCTYPE(ctypes.c_int, ctypes.c_ulong)
    def _window_closed(event: int) -> bool:
        """Runs on a thread of its own. Windows ends the process as soon as it returns."""
        if event == CTRL_CLOSE_EVENT:
            signal.raise_signal(signal.SIGTERM)
            time.sleep(CLOSING_SECONDS)
        return False
