"""Every route, requested by those who may not use it."""
