"""Who may use each route. A new route fails the tests until it is listed here."""

from django.urls import URLResolver, get_resolver

ADMIN_PAGES = " ".join(
    f"admin:characters_{model}_{page}"
    for model in (
        "campaign",
        "skill",
        "skillgroup",
        "weapon",
        "armour",
        "merit",
        "player",
        "detail",
        "faction",
        "item",
        "pool",
        "savedcondition",
    )
    for page in ("changelist", "add", "history", "delete", "change")
)
BETWEEN_GAMES = """
    next-game new-game game edit-game cancel-game delete-game game-not-played game-calendar
    answer-for-player answer-for-character plots new-plot plot edit-plot delete-plot add-to-plot give-plot
    downtime-queue release-downtimes new-period period edit-period delete-period
    downtime take-downtime write-downtime extend-downtime pass-on-downtime
"""
HAND_OVER = "hand-over leave hand-over-file take-over take-campaign-back"
ROUTES_BY_AUDIENCE = {
    "anyone": "health sign-in sign-out admin:login code api:openapi-json api:api-root no-such-route "
    "language first-step certificate application-withdrawn",
    "any GM": "home campaigns hand-over-progress change-password admin:index admin:jsi18n",
    "the administrator": "backups fresh-backup kept-backup new-campaign open-campaign make-home "
    "delete-copy crew-code laptop choose-stick copy-to-stick forget-stick stop-desk",
    "whoever reads the desk's window": "forgotten-password reset-code reset-password",
    "whoever has the link": "first-run first-run-restore first-run-open first-run-progress "
    "join pair player-link wall wall-stream reached "
    "apply application edit-application withdraw-application forget-application own-application-picture",
    "its props": "api:characters api:character api:catalogue api:rules api:entries api:action",
    "its players": "phone phone-stream phone-tap phone-xp phone-withdraw phone-portrait phone-picture "
    "other-phone phone-item phone-messages phone-message phone-open phone-handout-picture phone-tag "
    "phone-result phone-log phone-sheet phone-rules phone-fields phone-attendance phone-calendar "
    "phone-challenge phone-downtimes phone-downtime phone-save phone-news",
    "its GMs": f"""
        props revoke-prop gms change-role remove-gm revoke-invitation pairings end-pairing
        settings stock-samples rules-file draft-rules
        characters ticked-characters search character edit-character delete-character
        new-character next-character revoke-player erase-player
        spend-xp buy refund award-by-hand creation copy-npc retire death-between-sessions
        purchase-requests approve-request decline-request import import-progress import-template export
        desk alerts desk-stream fights fight medlab log rules start-session end-session reopen-session
        session-log panel action amend strike spend-merit rejudge undo results elsewhere presence draft
        crew-panel crew-action crew-result crew-undo
        lost-phone lost-player undo-revocation mark-printed
        door door-code check-in print print-pack from-paper enter-from-paper wall-link revoke-wall
        sessions character-history recap players-recap export-log award-session reach choose-address
        portrait portrait-picture award-many export-links undo-import holders item-history pool-history
        applications set-join-link approve-application decline-application
        send-back-application application-picture export-sheets
        tonight scene try-scene put-off-scene copy-scene delete-scene forecast publish-recap
        handouts new-handout handout edit-handout send-handout delete-handout handout-picture print-handout
        print-tag print-tags switch-tag messages send-message message reword-message take-back give-back
        delete-message print-message mark-read left-out {BETWEEN_GAMES} {HAND_OVER}
        {ADMIN_PAGES}
    """,
}
AUDIENCE = {name: audience for audience, names in ROUTES_BY_AUDIENCE.items() for name in names.split()}
AUDIENCE["admin:characters_campaign_changelist"] = "any GM"
# Which of the crew may open each of a GM's routes: Marshal, medIc, Door.
ROUTES_BY_CREW_ROLES = {
    "MID": "desk desk-stream alerts presence rules pairings end-pairing",
    "MD": "door check-in door-code print print-pack portrait-picture "
    "lost-phone lost-player revoke-player undo-revocation",
    "MI": "medlab",
    "ID": "crew-undo",
    "I": "crew-panel crew-action crew-result",
    "M": """
        panel action draft amend strike spend-merit rejudge undo results elsewhere fights fight forecast
        start-session end-session reopen-session log session-log sessions recap players-recap export-log
        holders item-history pool-history from-paper enter-from-paper wall-link revoke-wall reach
        choose-address tonight scene try-scene put-off-scene copy-scene delete-scene publish-recap
        handouts new-handout handout edit-handout send-handout delete-handout handout-picture print-handout
        print-tag print-tags switch-tag messages send-message message reword-message take-back give-back
        delete-message print-message mark-read mark-printed left-out
    """,
    "": f"""
        props revoke-prop change-role
        gms remove-gm revoke-invitation settings stock-samples rules-file draft-rules new-character
        characters ticked-characters search character edit-character delete-character
        next-character erase-player spend-xp buy refund award-by-hand creation
        copy-npc retire death-between-sessions purchase-requests approve-request decline-request import
        import-progress import-template export character-history award-session portrait award-many
        export-links undo-import applications set-join-link approve-application decline-application
        send-back-application application-picture export-sheets {BETWEEN_GAMES} {HAND_OVER}
        {ADMIN_PAGES}
    """,
}
CREW_ROLES = {name: roles for roles, names in ROUTES_BY_CREW_ROLES.items() for name in names.split()}
ROLE_LETTERS = {"marshal": "M", "medic": "I", "door": "D"}


def _walk(patterns, namespace="", parameters=()):
    for each in patterns:
        within = (*parameters, *each.pattern.regex.groupindex)
        if isinstance(each, URLResolver):
            yield from _walk(each.url_patterns, f"{each.namespace}:" if each.namespace else namespace, within)
        else:
            yield f"{namespace}{each.name}", within


ROUTES = sorted(set(_walk(get_resolver().url_patterns)))


def routes_for(*audiences):
    return [(name, parameters) for name, parameters in ROUTES if AUDIENCE.get(name) in audiences]
