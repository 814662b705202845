class BrokenInvariantError(Exception):
    pass
