from django.urls import include, path

from babylon.hand_over import views

in_campaign = [
    path("", views.page, name="hand-over"),
    path("leave/", views.hand_over, name="leave"),
    path("file/", views.download, name="hand-over-file"),
    path("open/", views.take_over, name="take-over"),
    path("take-back/", views.take_back, name="take-campaign-back"),
    path("make-home/", views.make_home, name="make-home"),
    path("delete-copy/", views.delete_copy, name="delete-copy"),
    path("crew/<int:member_id>/", views.crew_code, name="crew-code"),
]

urlpatterns = [
    path("campaigns/open/", views.open_file, name="open-campaign"),
    path("campaigns/progress/", views.show_progress, name="hand-over-progress"),
    path("c/<slug:campaign_id>/hand-over/", include(in_campaign)),
]
