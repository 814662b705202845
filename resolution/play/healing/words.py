from collections.abc import Iterator

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from characters.campaigns.club_words import standard_or_own
from characters.common.text import bidi_isolated
from resolution.engine.outcomes import Outcome
from resolution.engine.rolls.checks import Verdict
from resolution.engine.state import Figure, State, Treatment
from resolution.narration import deeds
from resolution.narration.differences import Flag, Statement, Value, describes
from resolution.narration.formatting import clock
from resolution.narration.sentences import InRecap, ToPlayers, Wording, fixed_wording, wording
from resolution.play.healing.rules import AbandonTreatment, Admit, ChangeDoctor, FirstAid, Stabilise, Treat

fixed_wording(ChangeDoctor, gettext_lazy("%(by)s takes over the care of %(target)s."))


@wording
def first_aid(command: FirstAid, outcome: Outcome) -> Wording:
    sentence = deeds.first_aid_pattern(outcome.verdict)
    if outcome.verdict is Verdict.FAILURE:
        players = ToPlayers(_("Your first aid fails."), _("First aid is tried on you, and fails."))
        return Wording(sentence, InRecap.NO, players)
    players = ToPlayers(_("You give first aid."), _("You are given first aid."))
    return Wording(sentence, InRecap.FOR_EVERYONE, players)


@wording
def admit(command: Admit, outcome: Outcome) -> Wording:
    players = ToPlayers(
        standard_or_own(
            "medlab", _("You admit a patient to medlab."), _("%(Medlab_word)s: you admit a patient.")
        ),
        standard_or_own("medlab", _("You are admitted to medlab."), _("%(Medlab_word)s: you are admitted.")),
    )
    return Wording(
        standard_or_own(
            "medlab",
            _("%(by)s admits %(target)s to medlab."),
            _("%(Medlab_word)s: %(by)s admits %(target)s."),
        ),
        InRecap.NO,
        players,
    )


@wording
def treat(command: Treat, outcome: Outcome) -> Wording:
    if outcome.verdict is Verdict.FAILURE:
        players = ToPlayers(
            _("Your treatment of a patient fails."),
            standard_or_own(
                "medlab", _("Your treatment in medlab fails."), _("%(Medlab_word)s: your treatment fails.")
            ),
        )
        return Wording(
            standard_or_own(
                "medlab",
                _("%(by)s treats %(target)s in medlab, and fails."),
                _("%(Medlab_word)s: %(by)s treats %(target)s, and fails."),
            ),
            InRecap.NO,
            players,
        )
    players = ToPlayers(
        _("You treat a patient."),
        standard_or_own("medlab", _("You are treated in medlab."), _("%(Medlab_word)s: you are treated.")),
    )
    if outcome.change():
        sentence = standard_or_own(
            "medlab",
            # Translators: amount is the Health regained.
            _("%(by)s treats %(target)s in medlab, healing %(amount)d."),
            _("%(Medlab_word)s: %(by)s treats %(target)s, healing %(amount)d."),
        )
    else:
        sentence = standard_or_own(
            "medlab",
            _("%(by)s treats %(target)s in medlab, and finds nothing left to heal."),
            _("%(Medlab_word)s: %(by)s treats %(target)s, and finds nothing left to heal."),
        )
    return Wording(sentence, InRecap.FOR_EVERYONE, players, facts={"amount": outcome.change()})


@wording
def abandon_treatment(command: AbandonTreatment, outcome: Outcome) -> Wording:
    players = ToPlayers(subject=_("Your treatment is abandoned."))
    return Wording(_("The treatment of %(target)s is abandoned."), InRecap.NO, players)


@describes("first_aid_used")
def first_aid_used(figure: Figure, state: State) -> Iterator[Statement]:
    yield Flag(
        _("%(name)s would have had first aid."),
        _("%(name)s could still be given first aid."),
        figure.first_aid_used,
    )


@describes("doctor", "ready_at", "secret")
def treatment(treatment: Treatment, state: State) -> Iterator[Statement]:
    yield Flag(_("%(name)s would be in treatment."), _("%(name)s would not be in treatment."))
    doctor = bidi_isolated(state.figures[treatment.doctor].name)
    yield Value(_("%(name)s would be treated by %(now)s, not %(was)s."), doctor)
    yield Value(_("%(name)s’s treatment would be ready at %(now)s, not %(was)s."), clock(treatment.ready_at))
    yield Flag(
        _("%(name)s’s treatment would be secret."),
        _("%(name)s’s treatment would not be secret."),
        treatment.secret,
    )


@wording
def stabilise(command: Stabilise, outcome: Outcome) -> Wording:
    players = ToPlayers(_("You stop someone’s bleeding."), _("Your bleeding is stopped."))
    return Wording(_("%(by)s stabilises %(target)s."), InRecap.FOR_EVERYONE, players)


@describes("bleeds_until")
def bleeding(figure: Figure, state: State) -> Iterator[Statement]:
    until = figure.bleeds_until
    yield Flag(_("%(name)s would be bleeding."), _("%(name)s would not be bleeding."), bool(until))
    if until:
        yield Value(
            _("%(name)s’s time to bleed out would end at %(now)s, not %(was)s."), clock(until, seconds=True)
        )
