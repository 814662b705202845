from django.urls import path

from characters.views import spreadsheets

urlpatterns = [
    path("c/<slug:campaign_id>/import/", spreadsheets.import_characters, name="import"),
    path("c/<slug:campaign_id>/import/progress/", spreadsheets.import_progress, name="import-progress"),
    path("c/<slug:campaign_id>/import/template/", spreadsheets.import_template, name="import-template"),
    path("c/<slug:campaign_id>/export/", spreadsheets.export_characters, name="export"),
    path("c/<slug:campaign_id>/export/links/", spreadsheets.export_links, name="export-links"),
    path("c/<slug:campaign_id>/import/<int:import_id>/undo/", spreadsheets.undo_import, name="undo-import"),
]
