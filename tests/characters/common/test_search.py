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
def test_set_up_and_the_admin_find_a_name_however_it_is_typed(gm_client, campaign, typed, found):
    CharacterFactory(campaign=campaign, name="Åsa Sørensen", number=11)
    player = PlayerFactory(campaign=campaign, name="Łukasz")
    CharacterFactory(campaign=campaign, name="Ka’Reth", number=12, player=player)
    hub = gm_client.get(reverse("set-up", args=[campaign.public_id]), {"q": typed})
    listed = gm_client.get(
        reverse("admin:characters_character_changelist"), {"campaign": campaign.public_id, "q": typed}
    )
    for characters in (hub.context["page"], listed.context["cl"].result_list):
        assert [character.name for character in characters] == found
