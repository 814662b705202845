"""Import and export.

In:  grids (a file's cells) → table (its header and rows) → layout (what the columns mean) → rows and
values (each cell) → planning (the preview) → saving.
Out: records (characters as values) → export → downloads. `columns` and `lists` say how a value is written.
"""
