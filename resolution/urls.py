from django.urls import include, path

in_campaign = [
    path("", include("resolution.pages.desk.urls")),
    path("", include("resolution.pages.drafts.urls")),
    path("", include("resolution.pages.log.urls")),
    path("", include("resolution.pages.paper.urls")),
    path("", include("resolution.pages.saved_sheet.urls")),
    path("", include("resolution.play.fights.urls")),
    path("", include("resolution.play.healing.urls")),
    path("", include("resolution.play.items.urls")),
    path("", include("resolution.play.sessions.urls")),
    path("", include("resolution.story.downtime.urls")),
    path("", include("resolution.story.games.urls")),
    path("", include("resolution.story.handouts.urls")),
    path("", include("resolution.story.history.urls")),
    path("", include("resolution.story.messages.urls")),
    path("", include("resolution.story.plots.urls")),
    path("", include("resolution.story.scenes.urls")),
    path("", include("resolution.story.tags.urls")),
]
urlpatterns = [
    path("", include("resolution.pages.panel.urls")),
    path("", include("resolution.pages.phone.urls")),
    path("", include("resolution.pages.door.urls")),
    path("", include("resolution.pages.wall.urls")),
    path("c/<slug:campaign_id>/", include(in_campaign)),
    path("", include("resolution.api.urls")),
]
