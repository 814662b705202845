"""The jobs of the month between games. Each needs the one before it, so chance alone would seldom get far."""

from typing import NamedTuple

GM, MARSHAL, DOOR, PLAYER = "gm", "marshal", "door", "player"


class Chore(NamedTuple):
    who: str
    trail: str
    """The route to start at, and then each link to follow, by its route or by a CSS selector."""
    presses: str = ""
    """The route or the selector of the button at the end. With none, they only look."""
    types: str = ""
    """The fields that they fill in, as well as some by chance."""
    weight: float = 1

    @property
    def reads_english(self):
        return ":contains(" in self.trail + self.presses


TO_ANSWER = "downtime-queue / #waiting a"
TO_WRITE = "phone / .downtime:contains(Closes) a"
ANY_DOWNTIME = "downtime-queue / period / downtime"
AN_ANSWER = "answer note xp add_0"
TO_A_PLAYER = "characters / admin:characters_player_changelist / admin:characters_player_change"
TO_SPEND_XP = "characters / tr:contains(Ana) a / spend-xp"
TO_A_GROUP = "settings / admin:characters_skillgroup_changelist / admin:characters_skillgroup_change"
REWORD = "type the club’s own words"
THE_RULES = "admin:characters_campaign_change"
LEAVE, DOWNLOAD, TAKE_BACK = "hand the campaign over", "download its file", "take it back as it left"
TO_A_CONTEST = "desk / .tile / [data-key=v] / [name=skill] / [data-pick]"
CONTEST, CHALLENGE = "settle a contest", "challenge someone"
ANSWER_A_CHALLENGE, AVOID_A_CHALLENGE = "answer a challenge", "give in, decline or call a GM"

CHORES = {
    "announce a game": Chore(GM, "next-game / new-game", "new-game", "place"),
    "edit a game": Chore(GM, "next-game / edit-game", "edit-game"),
    "cancel a game": Chore(GM, "next-game / edit-game", "cancel-game"),
    "delete a cancelled game": Chore(GM, "next-game / a:contains(ancelled) / edit-game", "delete-game"),
    "say that a game is still to come": Chore(GM, "next-game", "game-not-played"),
    "answer for a player": Chore(GM, "next-game", "answer-for-player"),
    "answer for a character with no player": Chore(GM, "next-game", "answer-for-character"),
    "fetch the GMs’ calendar file": Chore(GM, "next-game / game-calendar"),
    "say whether they are coming": Chore(PLAYER, "phone", "phone-attendance", weight=2),
    "fetch a player’s calendar file": Chore(PLAYER, "phone / phone-calendar"),
    "open a downtime": Chore(GM, "downtime-queue / new-period", "new-period", "question_2"),
    "edit a downtime": Chore(GM, "downtime-queue / period / edit-period", "edit-period"),
    "delete a downtime": Chore(
        GM, "downtime-queue / #periods a:contains('0 have') / edit-period", "delete-period"
    ),
    "write a downtime": Chore(PLAYER, TO_WRITE, "#writing .primary", weight=2),
    "type in a downtime": Chore(PLAYER, TO_WRITE, "#saved", weight=2),
    "read their downtimes": Chore(PLAYER, "phone / phone-downtimes / phone-downtime", weight=2),
    "paste a downtime in": Chore(GM, f"{ANY_DOWNTIME} / write-downtime", "write-downtime"),
    "extend a deadline": Chore(GM, ANY_DOWNTIME, "extend-downtime", "until"),
    "take a downtime": Chore(GM, TO_ANSWER, "take-downtime"),
    "give a downtime to a new player": Chore(
        GM, f"{TO_ANSWER}:contains(Ed):contains(Letters)", "pass-on-downtime"
    ),
    "draft an answer": Chore(GM, TO_ANSWER, "[value=draft]", AN_ANSWER),
    "answer a downtime": Chore(GM, TO_ANSWER, "[value=next]", AN_ANSWER, 3),
    "release one answer": Chore(GM, TO_ANSWER, "[value=release]", AN_ANSWER, 1.5),
    "release all answers": Chore(GM, "downtime-queue", "release-downtimes"),
    "correct a released answer": Chore(
        GM, "downtime-queue / period / a:contains(released)", "[value=correct]", "answer"
    ),
    "make a plot": Chore(GM, "plots / new-plot", "new-plot", "title text"),
    "edit a plot": Chore(GM, "plots / plot / edit-plot", "edit-plot"),
    "delete a plot": Chore(GM, "plots / plot / edit-plot", "delete-plot", weight=0.3),
    "add a character to a plot": Chore(GM, "plots / plot", "add-to-plot", "character line"),
    "give a character a plot": Chore(GM, "characters / character", "give-plot", "plot line"),
    "put a scene in a plot": Chore(GM, "tonight / scene", "scene", "plot game"),
    "put a handout in a plot": Chore(GM, "handouts / handout / edit-handout", "edit-handout", "plot"),
    "search from the plots": Chore(GM, "plots / #find"),
    "look at a panel": Chore(GM, "desk / .tile"),
    "see who is left out": Chore(GM, "desk / left-out"),
    "look at a panel as a Marshal": Chore(MARSHAL, "desk / .tile"),
    "see who is left out as a Marshal": Chore(MARSHAL, "desk / left-out"),
    "read a scene as a Marshal": Chore(MARSHAL, "tonight / scene"),
    "read a handout as a Marshal": Chore(MARSHAL, "handouts / handout"),
    "read the door’s list": Chore(DOOR, "door"),
    "edit their custom fields": Chore(PLAYER, "phone / phone-fields", "phone-fields"),
    "read their sheet": Chore(PLAYER, "phone / phone-sheet"),
    "read the rules": Chore(PLAYER, "phone / phone-rules"),
    "take a flaw": Chore(GM, TO_SPEND_XP, "[id^=buy-flaw]", "subject"),
    "drop a flaw": Chore(GM, TO_SPEND_XP, "button:contains(Drop)"),
    "ask for a flaw": Chore(PLAYER, "phone / phone-xp", "[id^=buy-flaw]", "subject"),
    "buy a skill": Chore(GM, TO_SPEND_XP, "form:has([name=skill]) button"),
    "edit a skill group": Chore(GM, TO_A_GROUP, "admin:characters_skillgroup_change", "highest_level", 0.5),
    "edit a character’s pools": Chore(GM, "characters / character / #part-pools a", "edit-character"),
    "switch fights": Chore(GM, f"settings / {THE_RULES}", THE_RULES, "fights", 0.3),
    "switch treatment": Chore(GM, f"settings / {THE_RULES}", THE_RULES, "treatment", 0.3),
    "publish a recap": Chore(GM, "desk / publish-recap", "publish-recap"),
    "send the recap": Chore(GM, "desk / send-handout", "send-handout"),
    "read the recap": Chore(PLAYER, "phone / #recap"),
    "erase a player": Chore(GM, f"{TO_A_PLAYER} / erase-player", "erase-player", weight=0.7),
    "save their sheet": Chore(PLAYER, "phone / phone-save"),
    "download everyone’s sheets": Chore(GM, "export / export-sheets"),
    CONTEST: Chore(GM, f"{TO_A_CONTEST} / [name=target_skill]", "#outlook button"),
    CHALLENGE: Chore(PLAYER, "phone / #start-challenge / #panel .primary", "#new-challenge button", "text"),
    ANSWER_A_CHALLENGE: Chore(PLAYER, "phone", "form[id^=challenge-] button"),
    AVOID_A_CHALLENGE: Chore(PLAYER, "phone", "#call .answers button"),
    REWORD: Chore(
        GM,
        "settings / admin:characters_campaign_change",
        "[name=_save]",
        "health_word medlab_word merit_word gm_word xp_word",
    ),
    LEAVE: Chore(GM, "hand-over", "leave"),
    DOWNLOAD: Chore(GM, "hand-over / hand-over-file"),
    TAKE_BACK: Chore(GM, "hand-over", "take-campaign-back"),
}

EVERY_MONTH = (
    "announce a game", "open a downtime", "say whether they are coming", "write a downtime",
    "type in a downtime",
)  # fmt: skip
AFTER_A_GAME = ("publish a recap", "send the recap", "read the recap")
FLAWS = ("take a flaw", "take a flaw", "ask for a flaw", "drop a flaw")
# Later, everyone has a player, nobody is in creation, and every downtime has been written in or answered.
ONLY_AT_FIRST = (
    "answer for a character with no player", "give a downtime to a new player", "open a downtime",
    "delete a downtime", *FLAWS,
)  # fmt: skip
CANCELLING = ("cancel a game", "delete a cancelled game", "announce a game")
# Each twice, so that the night begins as the rules did. In play, chance may switch one and leave it.
SWITCHING = ("edit a character’s pools", *["switch fights", "switch treatment"] * 2)
# What each of a club's months begins with.
OPENINGS = (
    (*EVERY_MONTH, *ONLY_AT_FIRST, "buy a skill", "edit a skill group", *SWITCHING),
    (*EVERY_MONTH, *AFTER_A_GAME),
    (*EVERY_MONTH, *AFTER_A_GAME, *CANCELLING),
)
ONLY_IN_PLAY = (
    "say that a game is still to come", "look at a panel", "see who is left out",
    "look at a panel as a Marshal", "see who is left out as a Marshal",
)  # fmt: skip
IN_PLAY = (
    *ONLY_IN_PLAY,
    "answer a downtime",
    "release one answer",
    "release all answers",
    "read the door’s list",
    "save their sheet",
    "edit a character’s pools",
    "switch fights",
    "switch treatment",
)
CONTESTS = (CONTEST, CHALLENGE, ANSWER_A_CHALLENGE, AVOID_A_CHALLENGE)
NOT_BY_CHANCE = (
    *CONTESTS,
    *ONLY_IN_PLAY,
    *ONLY_AT_FIRST,
    *AFTER_A_GAME,
    *CANCELLING,
    REWORD,
    LEAVE,
    DOWNLOAD,
    TAKE_BACK,
)
BETWEEN_GAMES = tuple(name for name in CHORES if name not in NOT_BY_CHANCE)
