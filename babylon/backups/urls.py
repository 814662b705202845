from django.urls import path

from babylon.backups import views

urlpatterns = [
    path("", views.list_backups, name="backups"),
    path("now/", views.download_new, name="fresh-backup"),
    path("<slug:name>/", views.download_stored, name="kept-backup"),
]
