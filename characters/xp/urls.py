from django.urls import include, path

from characters.xp import views

on_character = [
    path("builder/", builder.builder, name="builder"),
    path("buy/", builder.buy, name="buy"),
    path("refund/<int:purchase_id>/", builder.refund, name="refund"),
    path("award/", builder.award, name="award-by-hand"),
    path("creation/", builder.set_in_creation, name="creation"),
]

in_set_up = [
    path("requests/", purchase_requests.queue, name="purchase-requests"),
    path("requests/<int:purchase_id>/approve/", purchase_requests.approve, name="approve-request"),
    path("requests/<int:purchase_id>/decline/", purchase_requests.decline, name="decline-request"),
    path("award/", awards.award_many, name="award-many"),
]

on_phone = [
    path("", purchase_requests.phone_xp, name="phone-xp"),
    path("withdraw/<int:purchase_id>/", purchase_requests.withdraw, name="phone-withdraw"),
]

urlpatterns = [
    path("c/<slug:campaign_id>/set-up/", include(in_set_up)),
    path("c/<slug:campaign_id>/set-up/characters/<int:character_id>/", include(on_character)),
    path("c/<slug:campaign_id>/phone/<int:character_id>/xp/", include(on_phone)),
]
