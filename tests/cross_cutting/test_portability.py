"""What the manual and the pages may not use, because a supported shell or browser lacks it."""

import re
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
# Each needs a later iOS than 15.4, or is never available there.
TOO_NEW = (
    r"popover(target)?[ =>]|:popover|color-mix|requestSubmit\(|@container|"
    r"\(\?<[=!]|\.to(Sorted|Reversed)\(|\"beforeunload"
)


def lines(*patterns):
    paths = [path for pattern in patterns for path in ROOT.glob(pattern)]
    assert paths
    return [(path.name, line) for path in paths for line in path.read_text("utf-8").splitlines()]


def test_no_command_in_the_manual_needs_a_newer_powershell_than_5_1():
    assert [found for found in lines("README.md", "docs/*.md") if "&&" in found[1]] == []


@pytest.mark.parametrize("files", ["static/css/**/*.css", "static/js/**/*.js", "templates/**/*.html"])
def test_pages_use_nothing_that_ios_15_4_lacks(files):
    code = [(name, line) for name, line in lines(files) if not line.lstrip().startswith(("//", "/*"))]
    assert [found for found in code if re.search(TOO_NEW, found[1])] == []


def test_a_symbol_with_alternative_text_has_a_plain_fallback():
    css = "\n".join(line.strip() for _name, line in lines("static/css/**/*.css"))
    declarations = re.findall(r'(.*)\n.*content: ("[^"]*") /', css)
    assert declarations
    for line_before, symbol in declarations:
        assert line_before == f"content: {symbol};"
