"""These are under a panel's address."""

from django.urls import path

from resolution.pages.corrections import views

urlpatterns = [
    path("undo/", views.undo_last, name="undo"),
    path("results/", views.results, name="results"),
    path("entries/<int:entry_number>/amend/", views.amend, name="amend"),
    path("entries/<int:entry_number>/strike/", views.strike, name="strike"),
    path("entries/<int:entry_number>/merit/", views.spend_merit, name="spend-merit"),
    path("entries/<int:entry_number>/rejudge/", views.rejudge, name="rejudge"),
]
