"""What a template could show on any of its branches: no unmarked words, and no date format of its own."""

import re
from importlib import import_module
from pathlib import Path

from django.conf import settings

from tests.babylon.locale.pseudo import NEVER_TRANSLATED, WORD, shown_texts
from tests.simulation.pages import parse

FOLDER = Path(settings.ASSETS_DIR, "templates")
TEMPLATES = {str(path.relative_to(FOLDER)): path.read_text("utf-8") for path in FOLDER.rglob("*.*")}
# Marked text, blocks that fill an attribute, and then any other tag, variable or comment
NOT_OWN_TEXT = re.compile(
    r"\{% (?P<tag>blocktranslate|comment).*?\{% end(?P=tag) %\}"
    r"|\{% block (typist|layout|\w+_class) %\}.*?\{% endblock .*?%\}"
    r"|\{%.*?%\}|\{\{.*?\}\}|\{#.*?#\}",
    re.DOTALL,
)
# Some templates are only attributes, for another's element.
ATTRIBUTE = re.compile(r"""[\w-]+=("[^"]*"|'[^']*')""")
DATE_FILTER = re.compile(r"""\|(?:date|time):["'](.*?)["']""")
FORMATS_FOR_MACHINES = {"c", "Ymd", "Y-m-d"}


def unmarked(source):
    texts = shown_texts(parse(f"<div>{NOT_OWN_TEXT.sub('', source)}</div>"))
    return [
        word for text in texts for word in WORD.findall(NEVER_TRANSLATED.sub("", ATTRIBUTE.sub("", text)))
    ]


def test_it_finds_words_in_text_and_attributes():
    source = '<p title="Shown" class="not-shown">{% if a %}Oops{% endif %}{% translate "Marked" %}</p>'
    source += "{% blocktranslate %}Marked too{% endblocktranslate %}"
    assert sorted(unmarked(source)) == ["Oops", "Shown"]


def test_every_word_is_marked():
    assert {name: words for name, source in TEMPLATES.items() if (words := unmarked(source))} == {}


def test_every_date_has_a_named_format():
    used = {name for source in TEMPLATES.values() for name in DATE_FILTER.findall(source)}
    named = vars(import_module(f"{settings.FORMAT_MODULE_PATH}.en_GB.formats"))
    assert used - FORMATS_FOR_MACHINES - named.keys() == set()
