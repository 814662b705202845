"""Reading a file's cells, before any meaning is given to them."""
