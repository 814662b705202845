from django.urls import include, path

from characters.joining import applicant_views, views

for_gms = [
    path("", views.queue, name="applications"),
    path("link/", views.set_link, name="set-join-link"),
    path("<int:application_id>/portrait.jpg", views.picture, name="application-picture"),
    path("<int:application_id>/approve/", views.approve, name="approve-application"),
    path("<int:application_id>/send-back/", views.send_back, name="send-back-application"),
    path("<int:application_id>/decline/", views.decline, name="decline-application"),
]

for_the_applicant = [
    path("", applicant_views.application, name="application"),
    path("edit/", applicant_views.edit, name="edit-application"),
    path("withdraw/", applicant_views.withdraw, name="withdraw-application"),
    path("forget/", applicant_views.forget, name="forget-application"),
    path("portrait.jpg", applicant_views.picture, name="own-application-picture"),
]

urlpatterns = [
    path("apply/<slug:token>/", applicant_views.apply, name="apply"),
    path("application/withdrawn/", applicant_views.withdrawn, name="application-withdrawn"),
    path("application/<slug:token>/", include(for_the_applicant)),
    path("c/<slug:campaign_id>/set-up/applications/", include(for_gms)),
]
