"""The admin's pages for the catalogue."""
