from django.urls import path, re_path

from resolution.api import routes, token_views

urlpatterns = [
    path("api/v1/", routes.urls),
    re_path(r"^api/", routes.no_such_route, name="no-such-route"),
    path("c/<slug:campaign_id>/props/", token_views.props, name="props"),
    path("c/<slug:campaign_id>/props/<int:prop_id>/revoke/", token_views.revoke, name="revoke-prop"),
]
