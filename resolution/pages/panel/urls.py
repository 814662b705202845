from django.urls import URLPattern, URLResolver, include, path

from resolution.pages.panel import crew_views, views

panel: list[URLPattern | URLResolver] = [
    path("", views.character, name="panel"),
    # Before the actions, whose route would match these too.
    path("", include("resolution.pages.corrections.urls")),
    path("<slug:action>/", views.action, name="action"),
]

crew = [
    path("", crew_views.closed, name="crew-panel"),
    path("undo/", crew_views.undo, name="crew-undo"),
    path("result/", crew_views.result, name="crew-result"),
    path("<slug:action>/", crew_views.action, name="crew-action"),
]

in_session = [
    path("panel/", include(panel)),
    path("fights/<int:fight_id>/panel/", include(panel)),
    path("crew/", include(crew)),
]

urlpatterns = [path("c/<slug:campaign_id>/sessions/<int:number>/", include(in_session))]
