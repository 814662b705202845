from django.urls import include, path

from characters.accounts import views

in_campaign = [
    path("gms/", members.member_list, name="gms"),
    path("gms/<int:member_id>/remove/", members.remove_member, name="remove-gm"),
    path("gms/<int:member_id>/role/", members.change_role, name="change-role"),
    path("invitations/<int:invitation_id>/revoke/", members.revoke_invitation, name="revoke-invitation"),
    path("pairings/", pairings.pairing_list, name="pairings"),
    path("pairings/<int:pairing_id>/end/", pairings.end_pairing, name="end-pairing"),
]

urlpatterns = [
    path("", sign_in.home, name="home"),
    path("campaigns/", sign_in.campaign_list, name="campaigns"),
    path("sign-in/", sign_in.sign_in, name="sign-in"),
    path("sign-out/", sign_in.sign_out, name="sign-out"),
    path("password/", sign_in.change_password, name="change-password"),
    path("join/<slug:token>/", members.accept_invitation, name="join"),
    path("pair/<slug:token>/", pairings.pair, name="pair"),
    path("c/<slug:campaign_id>/", include(in_campaign)),
]
