"""The roster's format, which import and export share."""
