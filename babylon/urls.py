from django.conf import settings
from django.urls import include, path

from babylon.demo import views as demo_views
from babylon.server import errors, language

urlpatterns = [
    path("health/", errors.health, name="health"),
    path("language/", language.choose, name="language"),
    path("", include("babylon.server.https.urls")),
    path("first-run/<slug:token>/", include("babylon.server.first_run.urls")),
    path("backups/", include("babylon.backups.urls")),
    path("laptop/", include("babylon.server.laptop.urls")),
    path("", include("babylon.hand_over.urls")),
    path("", include("characters.urls")),
    path("", include("resolution.urls")),
]

if settings.DEMO:
    urlpatterns.append(path("demo/<slug:token>/", demo_views.enter, name="demo"))

handler400 = errors.bad_request
handler403 = errors.forbidden
handler404 = errors.not_found
handler500 = errors.server_error
