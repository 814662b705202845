from django.urls import include, path

from resolution.pages.paper import views

in_campaign = [
    path("print/", views.choose, name="print"),
    path("print/pack/", views.print_pack, name="print-pack"),
    path("print/done/", views.mark_printed, name="mark-printed"),
    path("from-paper/", views.grid, name="from-paper"),
    path("sessions/<int:number>/from-paper/", views.enter, name="enter-from-paper"),
]

urlpatterns = [path("c/<slug:campaign_id>/", include(in_campaign))]
