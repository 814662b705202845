import re
from pathlib import Path

TEMPLATES = Path(__file__).parents[2] / "templates"
LIMIT = 120
# A template tag, such as one that translates a sentence, or an attribute's value
UNBREAKABLE = re.compile(r'="(?:\{%.*?%\}|[^"])*"|\{%.*?%\}')
# Any whitespace in it would show, and be sent once for each tile.
EXEMPT = {"gauge.html"}


def is_too_long(line):
    """A long line may hold only one unbreakable part, and a little markup."""
    longest_part = max(map(len, UNBREAKABLE.findall(line)), default=0)
    return len(line) > LIMIT and len(line.strip()) - longest_part > 40


def test_no_line_of_a_template_is_long_if_it_can_be_broken():
    too_long = [
        f"{path.relative_to(TEMPLATES)}:{number}"
        for path in TEMPLATES.rglob("*.html")
        if path.name not in EXEMPT
        for number, line in enumerate(path.read_text("utf-8").splitlines(), start=1)
        if is_too_long(line)
    ]
    assert too_long == []
