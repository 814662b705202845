"""What a GM can do under either rule system."""

from collections.abc import Iterator

from django.utils.translation import gettext as _

from characters.catalogue import effects
from resolution.narration import omissions
from resolution.narration.differences import Flag, Statement, Value, describes
from resolution.narration.sentences import InRecap, ToPlayers, Wording, wording
from resolution.narration.words import clock, isolated, listed, minutes
from resolution.rules import commands as c
from resolution.rules.outcomes import Outcome
from resolution.rules.state import Countdown, Figure, StartedScene, State, Told


@wording
def note(command: c.Note, outcome: Outcome) -> Wording:
    sentence = _("Note on %(target)s: %(text)s") if command.target else _("Note: %(text)s")
    return Wording(sentence, InRecap.FOR_GMS, None)


@wording
def simply_done(command: c.SimplyDone, outcome: Outcome) -> Wording:
    players = ToPlayers(actor=_("You succeed without a test."))
    if command.text:
        return Wording(_("%(by)s needs no test: %(text)s"), InRecap.FOR_GMS, players)
    return Wording(_("%(by)s simply succeeds at %(skill)s."), InRecap.NO, players)


@wording
def add_condition(command: c.AddCondition, outcome: Outcome) -> Wording:
    sentence, facts = _("%(target)s has a condition: %(name)s."), {"name": isolated(command.condition.name)}
    return Wording(sentence, InRecap.FOR_GMS, ToPlayers(subject=_("New condition: %(name)s.")), facts=facts)


@wording
def clear_condition(command: c.ClearCondition, outcome: Outcome) -> Wording:
    sentence, facts = _("%(target)s is rid of a condition: %(name)s."), {"name": isolated(command.name)}
    return Wording(sentence, InRecap.FOR_GMS, ToPlayers(subject=_("You are rid of: %(name)s.")), facts=facts)


@wording
def apply_due(command: c.ApplyDue, outcome: Outcome) -> Wording:
    return Wording(_("Conditions take their course."), InRecap.NO, None)


@wording
def start_countdown(command: c.StartCountdown, outcome: Outcome) -> Wording:
    facts = {"length": minutes(command.seconds)}
    return Wording(_("A countdown starts: %(name)s, %(length)s."), InRecap.FOR_EVERYONE, None, facts=facts)


@wording
def stop_countdown(command: c.StopCountdown, outcome: Outcome) -> Wording:
    return Wording(_("A countdown is cleared: %(thing)s."), InRecap.NO, None)


@wording
def narrative_death(command: c.NarrativeDeath, outcome: Outcome) -> Wording:
    if not command.warned:
        return Wording(
            _("A death is ruled for %(target)s, who was not warned: %(cause)s"), InRecap.FOR_GMS, None
        )
    remarks = {
        "": [],
        "sent": [_("The warning was sent, but not opened on a phone.")],
        "opened": [_("The player had opened the warning.")],
    }
    sentence = _("A death is ruled for %(target)s, who was warned: %(cause)s")
    return Wording(sentence, InRecap.FOR_GMS, None, remarks=remarks[command.warning])


@wording
def start_scene(command: c.StartScene, outcome: Outcome) -> Wording:
    remarks = omissions.sentences(command.left_out)
    return Wording(_("A scene starts: %(title)s"), InRecap.FOR_GMS, None, remarks=remarks)


@wording
def tell(command: c.Tell, outcome: Outcome) -> Wording:
    facts, remarks = {"readers": listed(command.to.values())}, omissions.sentences(command.left_out)
    if command.title:
        sentence, recap = _("“%(title)s” is sent to %(readers)s."), InRecap.FOR_GMS
        remarks = [_("It warns that they could die."), *remarks] if command.warning else remarks
    elif command.warning:
        sentence, recap = _("A warning that they could die is sent to %(readers)s."), InRecap.FOR_GMS
    else:
        sentence, recap = _("A message is sent to %(readers)s."), InRecap.NO
    return Wording(sentence, recap, None, facts=facts, remarks=remarks)


@wording
def find_tag(command: c.FindTag, outcome: Outcome) -> Wording:
    return Wording(_("%(by)s finds a tag: %(title)s"), InRecap.FOR_GMS, None)


@describes("sheet.conditions")
def conditions(figure: Figure, state: State) -> Iterator[Statement]:
    for condition in figure.sheet.conditions:
        yield Flag.has(condition.name)
        marks = {
            isolated(condition.note): condition.note,
            _("resists treatment"): condition.resists_treatment,
            _("lasting"): condition.lasting,
            _("hidden"): not condition.visible,
            **dict.fromkeys(effects.describe_condition(condition), True),
        }
        terms = ", ".join(mark for mark, applies in marks.items() if applies) or _("plain")
        yield Value(
            _("%(name)s’s %(what)s would be “%(now)s”, not “%(was)s”."), terms, what=isolated(condition.name)
        )


@describes("clocks")
def clocks(figure: Figure, state: State) -> Iterator[Statement]:
    for condition in figure.sheet.conditions:
        if times := figure.clocks.get(condition.key):
            what, began, dealt = isolated(condition.name), times.began, times.dealt_until
            pattern = _("%(name)s’s %(what)s would be timed from %(now)s, not %(was)s.")
            yield Value(pattern, clock(began, seconds=True), what=what)
            pattern = _("%(name)s’s %(what)s would have dealt its damage up to %(now)s, not %(was)s.")
            yield Value(pattern, clock(dealt, seconds=True) if dealt > began else _("its start"), what=what)


@describes("owed")
def owed(figure: Figure, state: State) -> Iterator[Statement]:
    pattern = _("%(name)s would have %(now)d damage due from earlier conditions, not %(was)d.")
    yield Value(pattern, sum(each.damage for each in figure.owed))


@describes("id", "name", "ends_at", "public")
def countdown(countdown: Countdown, state: State) -> Iterator[Statement]:
    what = isolated(countdown.name)
    yield Flag(_("%(what)s would be counting down."), _("%(what)s would not be counting down."), what=what)
    yield Value(_("The countdown would end at %(now)s, not %(was)s."), clock(countdown.ends_at, seconds=True))
    yield Flag(_("The countdown would be public."), _("The countdown would not be public."), countdown.public)


@describes("id", "title")
def scene(scene: StartedScene, state: State) -> Iterator[Statement]:
    what = isolated(scene.title)
    yield Flag(
        _("“%(what)s” would have started."), _("“%(what)s” would be back on the run sheet."), what=what
    )


@describes("id", "title", "to")
def message(told: Told, state: State) -> Iterator[Statement]:
    yield Flag(
        _("%(who)s would have “%(what)s”."),
        _("“%(what)s” would be taken back from %(who)s."),
        what=isolated(told.title or _("A quick line")),
        who=listed(told.to),
    )
