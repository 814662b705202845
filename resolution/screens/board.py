"""Released names, kept for programs that use them."""

from resolution.screens.alerts import Alerts as Board
from resolution.screens.alerts import Bed, Killing, Poll

__all__ = ["Bed", "Board", "Killing", "Poll"]
