"""What the manual of the last release, 68ea449, shows must still work, or the changelog must say what to do.

`examples/` is copied from that manual. `recorded/` was written by that release, through `record.py`.
"""

from pathlib import Path

EXAMPLES = Path(__file__).parent / "examples"
RECORDED = Path(__file__).parent / "recorded"
