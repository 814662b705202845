from django.urls import include, path

from characters.spreadsheets import views

in_campaign = [
    path("import/", views.import_characters, name="import"),
    path("import/progress/", views.import_progress, name="import-progress"),
    path("import/template/", views.import_template, name="import-template"),
    path("import/<int:import_id>/undo/", views.undo_import, name="undo-import"),
    path("export/", views.export_characters, name="export"),
    path("export/links/", views.export_links, name="export-links"),
]

urlpatterns = [
    path("c/<slug:campaign_id>/", include(in_campaign)),
]
