import unicodedata


def folded(text: str) -> str:
    """For sorting and searching: Åsa is filed under A, "zoe" finds Zoë, and either apostrophe the other."""
    plain = unicodedata.normalize("NFKD", text.casefold().replace("’", "'"))
    return "".join(letter for letter in plain if not unicodedata.combining(letter))
