"""A form for each thing that a GM can do from the panel. Forms check shape; the rules do the judging."""
