"""Released names, kept for programs that use them."""

from resolution.screens.player_page import GM_IS_COMING_FOR, OWN_LOG_LENGTH, Choice, Prompt
from resolution.screens.player_page import PlayerPage as Handset

__all__ = ["GM_IS_COMING_FOR", "OWN_LOG_LENGTH", "Choice", "Handset", "Prompt"]
