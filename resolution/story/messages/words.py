from collections.abc import Iterable, Iterator

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from characters.common.text import bidi_isolated
from resolution.engine.outcomes import Outcome
from resolution.engine.state import SentMessage, State
from resolution.narration.differences import Flag, Statement, describes
from resolution.narration.formatting import and_list
from resolution.narration.sentences import InRecap, Wording, wording
from resolution.story.messages.omissions import Omission, OmissionReason
from resolution.story.messages.rules import Tell


@wording
def tell(command: Tell, outcome: Outcome) -> Wording:
    facts, remarks = {"readers": and_list(command.to.values())}, omission_sentences(command.left_out)
    if command.title:
        sentence, recap = _("“%(title)s” is sent to %(readers)s."), InRecap.FOR_GMS
        remarks = [_("It warns that they could die."), *remarks] if command.warning else remarks
    elif command.warning:
        sentence, recap = _("A warning that they could die is sent to %(readers)s."), InRecap.FOR_GMS
    else:
        sentence, recap = _("A message is sent to %(readers)s."), InRecap.NO
    return Wording(sentence, recap, facts=facts, remarks=remarks)


@describes("id", "title", "to")
def message(sent: SentMessage, state: State) -> Iterator[Statement]:
    yield Flag(
        _("%(who)s would have “%(what)s”."),
        _("“%(what)s” would be taken back from %(who)s."),
        what=bidi_isolated(sent.title or _("A short message")),
        who=and_list(sent.to),
    )


def _pattern(why: OmissionReason, count: int) -> str:
    return {
        OmissionReason.ABSENT: _("%(name)s is not in the session."),
        OmissionReason.ABSENT_FIGHTERS: ngettext(
            "%(name)s is not in the session, and doesn’t fight.",
            "%(name)s are not in the session, and don’t fight.",
            count,
        ),
        OmissionReason.COPIES_HIDDEN: _("%(name)s is hidden, so the copies will be too."),
        OmissionReason.DEAD: _("%(name)s is dead."),
        OmissionReason.DELETED: _("%(name)s has been deleted."),
        OmissionReason.NO_FIGHTERS: _("Nobody in the session can fight for “%(name)s”."),
        OmissionReason.NOW_A_PC: _("%(name)s is now a PC, and can’t be copied."),
        OmissionReason.OTHER_FIGHT: ngettext(
            "%(name)s is in another fight.", "%(name)s are in another fight.", count
        ),
        OmissionReason.RETIRED: _("%(name)s has retired."),
        OmissionReason.STAYS_HIDDEN: _("%(name)s is hidden, and will stay hidden."),
        OmissionReason.TWO_SIDES: _("%(name)s has two sides, and fights on the later one."),
        OmissionReason.ABSENT_READERS: ngettext(
            "“%(title)s” leaves out %(name)s, who is not in the session.",
            "“%(title)s” leaves out %(name)s, who are not in the session.",
            count,
        ),
        OmissionReason.DEAD_READERS: ngettext(
            "“%(title)s” leaves out %(name)s, who is dead.",
            "“%(title)s” leaves out %(name)s, who are dead.",
            count,
        ),
        OmissionReason.HAVE_IT: ngettext(
            "“%(title)s” leaves out %(name)s, who has it already.",
            "“%(title)s” leaves out %(name)s, who have it already.",
            count,
        ),
        OmissionReason.NO_PARTS: _("“%(title)s” leaves out %(name)s, who can read none of its parts."),
        OmissionReason.NO_PLAYER: ngettext(
            "“%(title)s” leaves out %(name)s, who has no player.",
            "“%(title)s” leaves out %(name)s, who have no player.",
            count,
        ),
        OmissionReason.NO_READERS: _("No player in the session belongs to “%(name)s”."),
        OmissionReason.HANDOUT_DELETED: _("The handout “%(title)s” has been deleted."),
        OmissionReason.REACHES_NOBODY: _("The handout “%(title)s” would reach nobody."),
    }[why]


def omission_sentences(omissions: Iterable[Omission]) -> list[str]:
    return [
        _pattern(each.why, len(each.names))
        % {"name": and_list(each.names), "title": bidi_isolated(each.title or _("A short message"))}
        for each in omissions
    ]
