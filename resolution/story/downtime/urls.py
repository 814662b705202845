from django.urls import include, path

from resolution.story.downtime import answer_views, phone_views, views

on_downtime = [
    path("", answer_views.downtime, name="downtime"),
    path("take/", answer_views.take, name="take-downtime"),
    path("write/", answer_views.write, name="write-downtime"),
    path("extend/", answer_views.extend, name="extend-downtime"),
    path("pass-on/", answer_views.pass_on, name="pass-on-downtime"),
]

urlpatterns = [
    path("downtime/", views.queue, name="downtime-queue"),
    path("downtime/release/", views.release_all, name="release-downtimes"),
    path("downtime/new/", views.edit, name="new-period"),
    path("downtime/<int:period_id>/", views.period, name="period"),
    path("downtime/<int:period_id>/edit/", views.edit, name="edit-period"),
    path("downtime/<int:period_id>/delete/", views.delete, name="delete-period"),
    path("downtime/<int:period_id>/characters/<int:character_id>/", include(on_downtime)),
    path("phone/downtime/", phone_views.downtimes, name="phone-downtimes"),
    path("phone/downtime/<int:period_id>/<int:character_id>/", phone_views.downtime, name="phone-downtime"),
]
