from django.urls import path

from resolution.api import routes
from resolution.views import props

urlpatterns = [
    path("api/v1/", routes.urls),
    path("c/<slug:campaign_id>/props/", props.props, name="props"),
    path("c/<slug:campaign_id>/props/<int:prop_id>/revoke/", props.revoke, name="revoke-prop"),
]
