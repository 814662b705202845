from django.urls import include, path

from resolution.pages.door import lost_phones, network_check, views

in_campaign = [
    path("door/", views.door, name="door"),
    path("door/check-in/", views.check_in, name="check-in"),
    path("door/<int:character_id>/", views.show_code, name="door-code"),
    path("door/reach/", network_check.check, name="reach"),
    path("door/reach/address/", network_check.choose_address, name="choose-address"),
    path("door/lost/", lost_phones.choose, name="lost-phone"),
    path("door/lost/<int:player_id>/", lost_phones.show, name="lost-player"),
    path("door/lost/<int:player_id>/revoke/", lost_phones.revoke, name="revoke-player"),
    path("door/lost/<int:player_id>/undo/<int:revocation_id>/", lost_phones.undo, name="undo-revocation"),
]

urlpatterns = [
    path("c/<slug:campaign_id>/", include(in_campaign)),
    path("reached/<str:token>/", network_check.reached, name="reached"),
    path("code/", views.enter_code, name="code"),
]
