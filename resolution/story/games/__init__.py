"""Games that are announced ahead, and who is coming to them."""
