from django.urls import path

from resolution.pages.paper import views

urlpatterns = [
    path("print/", views.choose, name="print"),
    path("print/pack/", views.print_pack, name="print-pack"),
    path("print/done/", views.mark_printed, name="mark-printed"),
    path("from-paper/", views.grid, name="from-paper"),
    path("sessions/<int:number>/from-paper/", views.enter, name="enter-from-paper"),
]
