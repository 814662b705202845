from django.urls import include, path

from characters.joining import views

for_gms = [
    path("", views.queue, name="applications"),
    path("link/", views.set_link, name="set-join-link"),
    path("<int:application_id>/approve/", views.approve, name="approve-application"),
    path("<int:application_id>/decline/", views.decline, name="decline-application"),
]

urlpatterns = [
    path("apply/<slug:token>/", views.apply, name="apply"),
    path("application/<slug:token>/", views.application, name="application"),
    path("c/<slug:campaign_id>/set-up/applications/", include(for_gms)),
]
