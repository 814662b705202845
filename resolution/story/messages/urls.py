from django.urls import path

from resolution.story.messages import phone_views, views

urlpatterns = [
    path("messages/", views.messages, name="messages"),
    path("messages/new/", views.send, name="send-message"),
    path("handouts/<int:handout_id>/send/", views.send, name="send-handout"),
    path("messages/<int:message_id>/", views.message, name="message"),
    path("messages/<int:message_id>/reword/", views.reword, name="reword-message"),
    path("messages/<int:message_id>/take-back/", views.take_back, name="take-back"),
    path("messages/<int:message_id>/give-back/", views.take_back, {"taken": False}, name="give-back"),
    path("messages/<int:message_id>/delete/", views.delete, name="delete-message"),
    path("messages/<int:message_id>/print/", views.printed, name="print-message"),
    path("answers/<int:reply_id>/read/", views.mark_read, name="mark-read"),
    path("phone/messages/", phone_views.messages, name="phone-messages"),
    path("phone/messages/<int:delivery_id>/", phone_views.message, name="phone-message"),
    path("phone/messages/<int:delivery_id>/open/", phone_views.open_message, name="phone-open"),
    path("phone/messages/<int:delivery_id>/picture/", phone_views.picture, name="phone-handout-picture"),
]
