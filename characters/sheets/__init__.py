"""Characters: their sheets, their history, and their creation, retirement and death."""
