"""The run sheet: scenes that are written ahead, and started with one tap."""
