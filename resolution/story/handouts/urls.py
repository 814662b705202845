from django.urls import path

from resolution.story.handouts import views

urlpatterns = [
    path("handouts/", views.handouts, name="handouts"),
    path("handouts/new/", views.edit, name="new-handout"),
    path("handouts/<int:handout_id>/", views.handout, name="handout"),
    path("handouts/<int:handout_id>/edit/", views.edit, name="edit-handout"),
    path("handouts/<int:handout_id>/delete/", views.delete, name="delete-handout"),
    path("handouts/<int:handout_id>/picture/", views.picture, name="handout-picture"),
    path("handouts/<int:handout_id>/print/", views.printed, name="print-handout"),
    path("sessions/<int:number>/recap/publish/", views.from_recap, name="publish-recap"),
]
