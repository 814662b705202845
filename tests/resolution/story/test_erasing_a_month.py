from django.apps import apps

from characters.players import erasure
from tests.resolution.support.month import form_on

NAME = "Priya Nair"


def everything():
    models = (model for model in apps.get_models() if model._meta.app_label in ("characters", "resolution"))
    return str([list(model.objects.values_list()) for model in models])


def test_their_words_and_answers_go_and_their_name_leaves_everyone_elses(month):
    month.campaign.players.filter(pk=month.player("Ana").pk).update(name=NAME)
    month.say("Ana", "away", month.announce(place=f"At the home of {NAME}"))
    plot = month.add_plot(f"For {NAME}", Bo=f"Ask {NAME}")
    month.post("edit-plot", plot.pk, **form_on(month.page("edit-plot", plot.pk), "#plot") | {"text": NAME})
    month.open_downtime(f"Who will drive {NAME}?", title=f"Letters to {NAME}")
    month.type("Ana", "I have been unwell")
    month.type("Bo", f"Thanks to {NAME}")
    month.answer("Ana", "release", answer=f"Well done, {NAME}", note=f"Ring {NAME}", xp=1)

    erasure.erase(month.player("Ana"), month.gm, {})
    assert [word for word in ("Priya", "Nair", "unwell", "away") if word in everything()] == []
    assert (month.downtime("Ana").answer, month.downtime("Bo").texts.get().text) == (
        "Well done, […]",
        "Thanks to […]",
    )
