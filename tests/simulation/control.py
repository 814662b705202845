"""The clock and the randomness of one process, so that a seed plays the same night again."""

import os
import random

import time_machine

_source = random.Random()
_traveller = None


def set_clock(now):
    global _traveller
    if _traveller is None:
        _traveller = time_machine.travel(now, tick=False).start()
    _traveller.move_to(now)


def seed_randomness(seed):
    """Dice, keys and tokens all come from one of these two functions."""
    _source.seed(seed)
    os.urandom = random._urandom = _source.randbytes
