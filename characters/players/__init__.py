"""The people who play: their names, links and phones, and erasing them."""
