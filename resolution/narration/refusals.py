"""Each refusal in words."""

from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from characters.campaigns.club_words import dice_or_none, standard_or_own, with_words
from characters.common.text import bidi_isolated
from resolution.engine.commands import Command
from resolution.engine.refusals import BLEEDING, Code, Refusal
from resolution.play.death.rules import BleedOut

REASONS = {
    Code.ACTOR_DOWN: _("%(name)s is unconscious or dead, and can’t act."),
    Code.ALREADY_ACTED: _("%(name)s has already acted this round."),
    Code.FIRST_AID_USED: _("%(name)s has already had first aid this session."),
    Code.NEEDS_STORY: _("%(name)s has a condition that resists treatment. It must be cleared first."),
    Code.NO_AMMO: _("%(name)s has no ammunition for that weapon."),
    Code.NO_MEDICINE: _("%(name)s has no level of %(medicine_word)s."),
    Code.NO_USES_LEFT: standard_or_own(
        "merit",
        _("%(name)s has no uses of that merit left this session."),
        _("%(name)s has no uses of that left this session."),
    ),
    Code.SELF_TREATMENT: _("%(name)s can’t treat themselves."),
    Code.TOO_SOON: standard_or_own(
        "medlab",
        _("%(name)s hasn’t been in medlab long enough."),
        _("%(name)s hasn’t been in treatment long enough."),
    ),
    Code.UNTRAINED: _("%(name)s lacks that skill, and it can’t be used untrained."),
    Code.ALREADY_CARRIED: _("%(name)s already has one of those."),
    Code.ALREADY_DECLARED: _("A kill has already been declared on %(name)s."),
    Code.ALREADY_PRESENT: _("They are in the session already."),
    Code.ALREADY_STARTED: _("That scene has been started already."),
    Code.ASK_A_GM: standard_or_own(
        "gm", _("That can’t be done just now. Ask a GM."), _("That can’t be done just now. Ask at the desk.")
    ),
    Code.BAD_ROLL: dice_or_none(
        _("The dice can’t show that."), _("The rules have just changed. Enter it again.")
    ),
    Code.CALL_OPEN: standard_or_own("gm", _("A GM has been called already."), _("A call is open already.")),
    Code.DECLARATION_OPEN: _("%(name)s is part of a declared kill. Confirm or interrupt that first."),
    Code.FIGHT_OVER: _("That fight is over."),
    Code.IN_CHALLENGE: _("%(name)s is in a challenge that has not been answered yet."),
    Code.IN_TREATMENT: standard_or_own(
        "medlab", _("%(name)s is in medlab already."), _("%(name)s has been admitted already.")
    ),
    Code.LEAVES_OUT: _(
        "The scene has not started, because something that it needs is missing or has changed."
    ),
    Code.LEFT_WITH_EXTRAS: _(
        "The session has not ended. Choose what happens to the things that %(name)s was given."
    ),
    Code.NO_ATTEMPTS_LEFT: _("That task has ended."),
    Code.NO_CHANGE: _("That would change nothing."),
    Code.NO_DECLARATION: _("There is no open kill declaration on %(name)s."),
    Code.NO_FIGHTS: _("Fights are switched off in this campaign. Enter each attack by itself."),
    Code.NO_TREATMENT: _("First aid and %(medlab_word)s are switched off in this campaign."),
    # Translators: "It" is a message. detail is whole sentences that say why.
    Code.NO_READERS: _("Nobody would get it. %(detail)s"),
    Code.NO_TARGETS: _(
        "No NPC who has yet to act has anyone to attack. Give them a side, or tap one and choose a target."
    ),
    Code.NOT_ADMITTED: standard_or_own(
        "medlab", _("%(name)s is not in medlab."), _("%(name)s has not been admitted.")
    ),
    Code.NOT_AN_NPC: _("That is only for NPCs, and %(name)s is a player’s character."),
    Code.NOT_ASKED: _("%(name)s has already made that test, or it was called off."),
    Code.NOT_BLEEDING: _("%(name)s is not bleeding."),
    Code.NOT_CARRIED: _("%(name)s doesn’t have that."),
    # Translators: Keep STR, DEX and END, here and everywhere: sheets show them in every language.
    Code.NOT_DYING: _("%(name)s does not have STR, DEX and END all at 0."),
    Code.NOT_ENOUGH: _("%(name)s doesn’t have enough."),
    Code.NOT_FIGHTING: _("%(name)s is not in a fight."),
    Code.NOT_HURT: _("%(name)s is not hurt."),
    Code.NOT_HURT_THERE: _("%(name)s has lost no points there. Heal an attribute that is wounded."),
    Code.NOT_IN_CATALOGUE: _("That is not among this campaign’s skills and gear."),
    Code.NOT_OPEN: _("That has been dealt with already."),
    Code.NOT_PRESENT: _("%(name)s is not in the session."),
    Code.NOT_USABLE: _("That item can’t be used. It can only be given or taken."),
    Code.NOTHING_DUE: _(
        "No condition has damage to apply or has run out. Someone else may have just applied it."
    ),
    Code.NOTHING_TO_TAKE: _("%(name)s has nothing more to take."),
    Code.OTHER_DECLARATION: _("That kill declaration on %(name)s has ended, and another has been made."),
    Code.OTHER_FIGHT: pgettext_lazy("refusal", "%(name)s is in another fight."),
    Code.OTHER_RULES: _("That is not part of this campaign’s rules."),
    Code.ROUND_OPEN: _("The kill on %(name)s was declared this round. End the round first."),
    Code.ROUND_OVER: _("That round has ended."),
    Code.SESSION_ENDED: _("This session has ended."),
    Code.TARGET_DEAD: _("%(name)s is dead."),
    Code.TARGET_DOWN: _("%(name)s is unconscious, and can’t take part in a contest."),
    Code.TARGET_NOT_DOWN: _("%(name)s is conscious. A kill needs an unconscious victim."),
    Code.TOO_FEW_ATTEMPTS: _("%(name)s has fewer attempts than the successes needed."),
    Code.TOO_MANY: _("%(name)s can’t have more than 999,999,999 of one item."),
    Code.CARRIED_BACK: _(
        "%(name)s’s sheet was saved when the session first ended, so their arrival can’t be undone. "
        "Correct the other entries, and have them leave."
    ),
    Code.ALREADY_STRUCK: _("That entry has been struck already."),
    Code.FIXED_ENTRY: _("That entry can’t be changed in that way."),
    Code.KEY_REUSED: _("That was not entered, because the page was out of date. Please tap again."),
    Code.NEVER_ENTERED: _("Your last tap was not entered, so nothing was undone."),
    Code.NOTHING_TO_UNDO: _("You have entered nothing that can be undone."),
    Code.MADE_IN_SET_UP: _(
        "That entry only records an edit to a sheet or a setting. Change it back where it was made."
    ),
    # Translators: Why a second entry would be struck along with the first.
    Code.PART_OF_A_TAP: _("It was entered together with that one."),
    Code.NOT_LATEST: _("Only the latest session can be reopened."),
    Code.SESSION_RUNNING: _("A session is running already."),
}

# As the log names each when a GM has overruled it.
RULES = {
    # Translators: This and the next few name a rule, after "Overruled: ".
    Code.ACTOR_DOWN: _("the unconscious and the dead can’t act"),
    Code.ALREADY_ACTED: _("one action a round"),
    Code.FIRST_AID_USED: _("first aid once a session"),
    Code.NEEDS_STORY: _("a condition resists treatment"),
    Code.NO_AMMO: _("no ammunition"),
    Code.NO_MEDICINE: standard_or_own(
        "medic", _("a medic needs Medicine"), _("treating needs %(medicine_word)s")
    ),
    Code.NO_USES_LEFT: _("no uses left"),
    Code.SELF_TREATMENT: _("nobody treats themselves"),
    Code.TOO_SOON: standard_or_own("medlab", _("the wait in medlab"), _("the wait for treatment")),
    Code.UNTRAINED: _("not usable untrained"),
}


def reason(refusal: Refusal) -> str:
    if refusal.detail == BLEEDING:
        words = _("%(name)s’s time to bleed out is not up yet.")
    elif refusal.code is Code.NOT_PRESENT and not refusal.name:
        words = _("That character is not in the session.")
    else:
        words = REASONS[refusal.code]
    return with_words(words, name=bidi_isolated(refusal.name), detail=refusal.detail).strip()


def rule(code: Code, overruled_by: Command) -> str:
    return with_words(_("the time to bleed out") if isinstance(overruled_by, BleedOut) else RULES[code])
