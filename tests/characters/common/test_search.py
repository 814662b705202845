import re

import pytest
from django.urls import reverse

from tests.support.factories import CharacterFactory, PlayerFactory


@pytest.mark.parametrize(
    ("typed", "found"),
    [
        ("åsa", ["Åsa Sørensen"]),
        ("SORENSEN asa", ["Åsa Sørensen"]),
        ("ka'reth", ["Ka’Reth"]),
        ("lukasz", ["Ka’Reth"]),
        ("#12", ["Ka’Reth"]),
        ("1", []),
    ],
)
def test_the_table_and_the_search_box_find_a_name_however_it_is_typed(gm_client, campaign, typed, found):
    CharacterFactory(campaign=campaign, name="Åsa Sørensen", number=11)
    player = PlayerFactory(campaign=campaign, name="Łukasz")
    CharacterFactory(campaign=campaign, name="Ka’Reth", number=12, player=player)
    table, box = (
        gm_client.get(reverse(route, args=[campaign.public_id]), {"q": typed}, headers={"HX-Request": "true"})
        for route in ("characters", "search")
    )
    for page in (table, box):
        assert re.findall("<bdi>(Åsa Sørensen|Ka’Reth)</bdi>", page.text) == found
