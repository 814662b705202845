import pytest

from tests.resolution.support.evening import words
from tests.resolution.support.month import form_on, text_of


def test_a_part_is_added_from_the_plot_or_the_character_and_only_once(month):
    plot, bo = month.add_plot("The crate", Ana="Saw it land"), month.rows["Bo"].pk
    month.post("give-plot", bo, plot=plot.pk, line="Hid it")
    again = month.client.post(month.url("give-plot", bo), {"plot": plot.pk, "line": "Other"}, follow=True)
    assert "in that plot already" in words(again)
    assert text_of(again, "#plots li") == ["The crate Hid it"]
    assert text_of(month.page("plot", plot.pk), "#parts li") == ["Ana Saw it land", "Bo Hid it"]
    assert plot.owner == month.gm
    assert month.page("search", q="crate").url == month.url("plot", plot.pk)


def test_two_gms_edit_different_things_at_once(month):
    plot = month.add_plot("The crate", Ana="Saw it land", Bo="Hid it")
    ana, bo = plot.parts.values_list("pk", flat=True)
    first, second = (form_on(month.page("edit-plot", plot.pk), "#plot") for _gm in range(2))
    month.post("add-to-plot", plot.pk, character=month.rows["Cy"].pk, line="Wants it")
    month.post("edit-plot", plot.pk, **first | {"text": "It is warm.", f"remove_{bo}": "on"})
    month.post("edit-plot", plot.pk, **second | {"state": "finished", f"line_{ana}": "Flew it"})
    plot.refresh_from_db()
    assert (plot.text, plot.state, [*map(str, plot.parts.all())]) == (
        "It is warm.",
        "finished",
        ["Flew it", "Wants it"],
    )


def test_home_names_those_who_are_playing_and_have_no_open_plot(month):
    game = month.announce()
    for name, answer in (("Ana", "playing"), ("Bo", "playing"), ("Cy", "crewing")):
        month.say(name, answer, game)
    assert text_of(month.page("desk"), "#without-plot") == []
    month.add_plot("The crate", Ana="")
    month.add_plot("The past", Bo="")
    month.campaign.plots.filter(title="The past").update(state="finished")
    assert text_of(month.page("desk"), "#without-plot a") == ["Bo"]


@pytest.mark.parametrize("in_play", [False, True])
def test_a_marshal_sees_nothing_of_a_plot_and_does_not_undo_it(month, in_play):
    plot, marshal = month.add_plot("Zyxwv", Ana="Zyxwv"), month.crew("marshal")
    scene, handout = month.plan("Raid", plot=plot.pk), month.write("Map", plot=plot.pk)
    addresses = [month.url("tonight"), month.url("scene", scene.pk), month.url("desk")]
    addresses += [month.url(route, handout.pk) for route in ("handout", "edit-handout")]
    if in_play:
        month.start()
        addresses[2] += f"?who={month.figure('Ana').id}"
    assert [address for address in addresses if "Zyxwv" not in month.client.get(address).text] == []
    addresses.append(month.url("print-pack") + "?parts=tonight")
    assert [address for address in addresses if "Zyxwv" in marshal.get(address).text] == []
    marshal.post(month.url("scene", scene.pk), month.scene_data("Big raid", seen=0, plot=""))
    marshal.post(month.url("edit-handout", handout.pk), month.handout_data("Old map", seen=0, plot=""))
    assert (plot.scenes.get().title, plot.handouts.get().title) == ("Big raid", "Old map")


def test_what_was_typed_in_a_plot_that_has_been_deleted_can_still_be_saved(month):
    plot = month.add_plot("The crate", Ana="Saw it land")
    shown = form_on(month.page("edit-plot", plot.pk), "#plot")
    month.post("delete-plot", plot.pk)
    again = month.post("edit-plot", plot.pk, status=404, **shown | {"text": "An hour of work"})
    month.post("new-plot", **form_on(again, "#plot"))
    assert list(month.campaign.plots.values_list("title", "text")) == [("The crate", "An hour of work")]
