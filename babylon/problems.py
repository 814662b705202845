class Problem(Exception):  # noqa: N818
    """An error that the user can fix. Its text is shown as it is, with no traceback."""
