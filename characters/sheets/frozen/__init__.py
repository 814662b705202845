"""Characters and catalogues as immutable values. The rules of play import these, so no Django here."""
