from django.urls import URLPattern, URLResolver, include, path

from resolution.views import (
    actions,
    corrections,
    crew,
    desk,
    draft_rules,
    drafts,
    fights,
    log,
    medlab,
    phone,
    phone_taps,
    presence,
    sessions,
)

panel = [
    path("", actions.character, name="panel"),
    path("undo/", corrections.undo, name="undo"),
    path("results/", corrections.results, name="results"),
    path("<slug:action>/", actions.action, name="action"),
    path("entries/<int:entry>/amend/", corrections.amend, name="amend"),
    path("entries/<int:entry>/strike/", corrections.strike, name="strike"),
    path("entries/<int:entry>/merit/", corrections.spend_merit, name="spend-merit"),
    path("entries/<int:entry>/rejudge/", corrections.rejudge, name="rejudge"),
]

session: list[URLPattern | URLResolver] = [
    path("end/", sessions.end, name="end-session"),
    path("reopen/", sessions.reopen, name="reopen-session"),
    path("log/", log.log, name="session-log"),
    path("panel/", include(panel)),
    path("drafts/<slug:action>/", drafts.enter, name="draft"),
    path("crew/", crew.closed, name="crew-panel"),
    path("crew/undo/", crew.undo, name="crew-undo"),
    path("crew/result/", crew.result, name="crew-result"),
    path("crew/<slug:action>/", crew.action, name="crew-action"),
    path("fights/<int:fight_id>/", fights.fight, name="fight"),
    path("fights/<int:fight_id>/forecast/", fights.forecast, name="forecast"),
    path("fights/<int:fight_id>/panel/", include(panel)),
]

campaign: list[URLPattern | URLResolver] = [
    path("", desk.desk, name="desk"),
    path("alerts/", desk.alerts, name="alerts"),
    path("presence/", presence.report, name="presence"),
    path("elsewhere/", desk.elsewhere, name="elsewhere"),
    path("live/", desk.stream, name="desk-stream"),
    path("fights/", fights.fights, name="fights"),
    path("medlab/", medlab.medlab, name="medlab"),
    path("log/", log.log, name="log"),
    path("rules/", desk.rules, name="rules"),
    path("rules/draft/", draft_rules.draft, name="draft-rules"),
    path("sessions/start/", sessions.start, name="start-session"),
    path("sessions/<int:number>/", include(session)),
    path("phone/", phone.sheet, name="phone"),
    path("phone/items/<int:item_id>/", phone.item, name="phone-item"),
    path("phone/others/<int:phone_id>/", phone.other_phone, name="other-phone"),
    path("phone/live/", phone.stream, name="phone-stream"),
    path("phone/sessions/<int:number>/", phone_taps.result, name="phone-result"),
    path("phone/sessions/<int:number>/<slug:action>/", phone_taps.tap, name="phone-tap"),
]

urlpatterns = [
    path("c/<slug:campaign_id>/", include(campaign)),
    path("p/<slug:token>/", phone.link, name="player-link"),
]
