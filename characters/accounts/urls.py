from django.urls import include, path

from characters.accounts import views

in_campaign = [
    path("gms/", views.member_list, name="gms"),
    path("gms/<int:member_id>/remove/", views.remove_member, name="remove-gm"),
    path("gms/<int:member_id>/role/", views.change_role, name="change-role"),
    path("invitations/<int:invitation_id>/revoke/", views.revoke_invitation, name="revoke-invitation"),
    path("pairings/", views.pairing_list, name="pairings"),
    path("pairings/<int:pairing_id>/end/", views.end_pairing, name="end-pairing"),
]

urlpatterns = [
    path("", views.home, name="home"),
    path("campaigns/", views.campaign_list, name="campaigns"),
    path("sign-in/", views.sign_in, name="sign-in"),
    path("sign-out/", views.sign_out, name="sign-out"),
    path("password/", views.change_password, name="change-password"),
    path("join/<slug:token>/", views.accept_invitation, name="join"),
    path("pair/<slug:token>/", views.pair, name="pair"),
    path("c/<slug:campaign_id>/", include(in_campaign)),
]
