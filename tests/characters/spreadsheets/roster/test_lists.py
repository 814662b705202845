"""Whatever a name holds, a list that we write is read back the same."""

from hypothesis import given, settings
from hypothesis import strategies as st

from characters.campaigns.systems import SYSTEMS
from characters.common import text
from characters.spreadsheets.roster import lists

TEXT = (st.text("\"',;:()[]-=+.| aB1", max_size=6) | st.text(max_size=4)).map(text.clean_line)
NAME = TEXT.filter(bool)


@settings(max_examples=400)
@given(st.lists(st.tuples(NAME, TEXT, TEXT), max_size=3))
def test_names_with_a_detail_and_a_tag(things):
    cell = ", ".join(
        lists.write_detailed(name, detail, tag and lists.write_name(tag)) for name, detail, tag in things
    )
    read = map(lists.parse_detailed, lists.split_items(cell))
    assert [(each.name.text, each.detail, each.tag.text) for each in read] == things


@settings(max_examples=400)
@given(st.sampled_from([*SYSTEMS.values()]), st.lists(st.tuples(NAME, st.integers(0, 20)), max_size=3))
def test_names_with_a_level(system, skills):
    cell = ", ".join(system.write_level(lists.write_name(name, before_level=True), n) for name, n in skills)
    assert [
        (name.text, int(level)) for name, level in map(lists.parse_level, lists.split_items(cell))
    ] == skills
