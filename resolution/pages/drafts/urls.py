from django.urls import path

from resolution.pages.drafts import views

urlpatterns = [
    path("c/<slug:campaign_id>/sessions/<int:number>/drafts/<slug:action>/", views.enter, name="draft")
]
