from django.contrib import admin
from django.urls import include, path

urlpatterns = [
    path("admin/", admin.site.urls),
    path("", include("characters.accounts.urls")),
    path("", include("characters.campaigns.urls")),
    path("", include("characters.joining.urls")),
    path("", include("characters.players.urls")),
    path("", include("characters.sheets.urls")),
    path("", include("characters.spreadsheets.urls")),
    path("", include("characters.xp.urls")),
]
