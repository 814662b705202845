from django.urls import include, path

urlpatterns = [
    path("", include("resolution.urls.play")),
    path("", include("resolution.urls.door")),
    path("", include("resolution.urls.history")),
    path("", include("resolution.urls.story")),
    path("", include("resolution.urls.api")),
]
