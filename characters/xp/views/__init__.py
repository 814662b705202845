"""Pages for awards, the builder and purchase requests."""
