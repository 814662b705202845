from django.urls import include, path

from characters.campaigns import views

in_set_up = [
    path("", views.settings, name="settings"),
    path("samples/", views.stock_samples, name="stock-samples"),
    path("rules.toml", views.download_rules, name="rules-file"),
]

urlpatterns = [
    path("campaigns/new/", views.new_campaign, name="new-campaign"),
    path("c/<slug:campaign_id>/set-up/", include(in_set_up)),
]
