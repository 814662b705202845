from django.urls import path

from resolution.story.plots import views

urlpatterns = [
    path("plots/", views.plots, name="plots"),
    path("plots/new/", views.edit, name="new-plot"),
    path("plots/<int:plot_id>/", views.plot, name="plot"),
    path("plots/<int:plot_id>/edit/", views.edit, name="edit-plot"),
    path("plots/<int:plot_id>/delete/", views.delete, name="delete-plot"),
    path("plots/<int:plot_id>/characters/", views.add_character, name="add-to-plot"),
    path("characters/<int:character_id>/plots/", views.add_plot, name="give-plot"),
]
