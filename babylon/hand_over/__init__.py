"""Taking a campaign from its home to a laptop in the hall, and back. It is changed in one place at a time.

`moves.py` locks and unlocks it, `packing.py` writes its file, and `arrivals.py` takes a file in.
"""
