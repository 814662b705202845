"""The desk's own https, for a laptop with no internet. None of it is used behind a proxy."""
