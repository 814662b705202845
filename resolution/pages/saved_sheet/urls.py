from django.urls import path

from resolution.pages.saved_sheet import views

urlpatterns = [
    path("phone/save/", views.own_sheet, name="phone-save"),
    path("export/sheets/", views.all_sheets, name="export-sheets"),
]
