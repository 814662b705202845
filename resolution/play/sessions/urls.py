from django.urls import path

from resolution.play.sessions import views

urlpatterns = [
    path("sessions/start/", views.start, name="start-session"),
    path("sessions/<int:number>/end/", views.end, name="end-session"),
    path("sessions/<int:number>/reopen/", views.reopen, name="reopen-session"),
]
