from django.urls import path

from resolution.story.tags import views

urlpatterns = [
    path("handouts/tags/", views.tags, name="print-tags"),
    path("handouts/<int:handout_id>/tag/", views.tags, name="print-tag"),
    path("handouts/<int:handout_id>/tag/switch/", views.switch_tag, name="switch-tag"),
    path("phone/tag/", views.scan, name="phone-tag"),
]
