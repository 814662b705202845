from django.urls import include, path

from characters.xp import views

on_character = [
    path("xp/", views.spend, name="spend-xp"),
    path("buy/", views.buy, name="buy"),
    path("refund/<int:purchase_id>/", views.refund, name="refund"),
    path("award/", views.award, name="award-by-hand"),
    path("creation/", views.set_in_creation, name="creation"),
]

in_set_up = [
    path("requests/", views.queue, name="purchase-requests"),
    path("requests/<int:purchase_id>/approve/", views.approve, name="approve-request"),
    path("requests/<int:purchase_id>/decline/", views.decline, name="decline-request"),
    path("award/", views.award_many, name="award-many"),
]

on_phone = [
    path("", views.phone_xp, name="phone-xp"),
    path("withdraw/<int:purchase_id>/", views.withdraw, name="phone-withdraw"),
]

urlpatterns = [
    path("c/<slug:campaign_id>/set-up/", include(in_set_up)),
    path("c/<slug:campaign_id>/characters/<int:character_id>/", include(on_character)),
    path("c/<slug:campaign_id>/phone/<int:character_id>/xp/", include(on_phone)),
]
