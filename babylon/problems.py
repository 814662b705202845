class Problem(Exception):  # noqa: N818
    """Something the user can put right. Its text is shown as it is, with no traceback."""
