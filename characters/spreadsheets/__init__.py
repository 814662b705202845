"""Import and export.

In:  grids (a file's cells) → table (its header and rows) → layout (what the columns mean) → sections (which
rows are characters) → rows and values (each cell) → planning (the preview) → saving → undo.
A step that has a choice to make guesses, and records it in `questions` for the GM to change.
Out: records (characters as values) → export → downloads. `columns` and `lists` say how a value is written,
and `origin` how a row says what it was made from.
"""
