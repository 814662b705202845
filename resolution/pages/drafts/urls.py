from django.urls import path

from resolution.pages.drafts import views

urlpatterns = [path("sessions/<int:number>/drafts/<slug:action>/", views.enter, name="draft")]
