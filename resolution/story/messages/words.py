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
    count = len(sent.to)
    if sent.title:
        has = ngettext("%(who)s would have “%(what)s”.", "%(who)s would have “%(what)s”.", count)
        lacks = _("“%(what)s” would be taken back from %(who)s.")
    else:
        has = ngettext("%(who)s would have a short message.", "%(who)s would have a short message.", count)
        lacks = _("A short message would be taken back from %(who)s.")
    yield Flag(has, lacks, what=bidi_isolated(sent.title), who=and_list(sent.to))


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
        OmissionReason.NO_PARTS: ngettext(
            "“%(title)s” leaves out %(name)s, who can read none of its parts.",
            "“%(title)s” leaves out %(name)s, who can read none of its parts.",
            count,
        ),
        OmissionReason.NO_PLAYER: ngettext(
            "“%(title)s” leaves out %(name)s, who has no player.",
            "“%(title)s” leaves out %(name)s, who have no player.",
            count,
        ),
        OmissionReason.NO_READERS: _("No player in the session belongs to “%(name)s”."),
        OmissionReason.HANDOUT_DELETED: _("The handout “%(title)s” has been deleted."),
        OmissionReason.REACHES_NOBODY: _("The handout “%(title)s” would reach nobody."),
    }[why]


def _pattern_for_everyone(why: OmissionReason) -> str | None:
    return {
        OmissionReason.NO_FIGHTERS: _("No PC in the session can fight."),
        OmissionReason.TWO_SIDES: _("The PCs have two sides, and fight on the later one."),
        OmissionReason.NO_READERS: _("There is no player to read it."),
    }.get(why)


def _pattern_for_short_message(why: OmissionReason, count: int) -> str | None:
    return {
        OmissionReason.ABSENT_READERS: ngettext(
            "The message leaves out %(name)s, who is not in the session.",
            "The message leaves out %(name)s, who are not in the session.",
            count,
        ),
        OmissionReason.DEAD_READERS: ngettext(
            "The message leaves out %(name)s, who is dead.",
            "The message leaves out %(name)s, who are dead.",
            count,
        ),
        OmissionReason.NO_PLAYER: ngettext(
            "The message leaves out %(name)s, who has no player.",
            "The message leaves out %(name)s, who have no player.",
            count,
        ),
    }.get(why)


def _sentence(omission: Omission) -> str:
    why, count, pattern = omission.why, len(omission.names), None
    if not omission.title:
        pattern = _pattern_for_short_message(why, count) if count else _pattern_for_everyone(why)
    facts = {"name": and_list(omission.names), "title": bidi_isolated(omission.title)}
    return (pattern or _pattern(why, count)) % facts


def omission_sentences(omissions: Iterable[Omission]) -> list[str]:
    return [_sentence(each) for each in omissions]
