from django.urls import path

from resolution.story.scenes import views

urlpatterns = [
    path("tonight/", views.tonight, name="tonight"),
    path("scenes/new/", views.edit, name="scene"),
    path("scenes/new/try/", views.try_out, name="try-scene"),
    path("scenes/<int:scene_id>/", views.edit, name="scene"),
    path("scenes/<int:scene_id>/try/", views.try_out, name="try-scene"),
    path("scenes/<int:scene_id>/put-off/", views.put_off, name="put-off-scene"),
    path("scenes/<int:scene_id>/copy/", views.copy, name="copy-scene"),
    path("scenes/<int:scene_id>/delete/", views.delete, name="delete-scene"),
]
