"""See FORMAT_MODULE_PATH in the settings."""
