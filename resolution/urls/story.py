from django.urls import URLPattern, URLResolver, include, path

from resolution.views import handouts, messages, phone_log, phone_messages, scenes

scene = [
    path("", scenes.edit, name="scene"),
    path("try/", scenes.try_out, name="try-scene"),
]

handout = [
    path("", handouts.handout, name="handout"),
    path("edit/", handouts.edit, name="edit-handout"),
    path("send/", messages.send, name="send-handout"),
    path("delete/", handouts.delete, name="delete-handout"),
    path("picture/", handouts.picture, name="handout-picture"),
    path("print/", handouts.printed, name="print-handout"),
    path("tag/", handouts.tags, name="print-tag"),
    path("tag/switch/", handouts.switch_tag, name="switch-tag"),
]

message = [
    path("", messages.message, name="message"),
    path("reword/", messages.reword, name="reword-message"),
    path("take-back/", messages.take_back, name="take-back"),
    path("give-back/", messages.take_back, {"taken": False}, name="give-back"),
    path("delete/", messages.delete, name="delete-message"),
    path("print/", messages.printed, name="print-message"),
]

phone = [
    path("messages/", phone_messages.messages, name="phone-messages"),
    path("messages/<int:delivery_id>/", phone_messages.message, name="phone-message"),
    path("messages/<int:delivery_id>/open/", phone_messages.open_message, name="phone-open"),
    path("messages/<int:delivery_id>/picture/", phone_messages.picture, name="phone-handout-picture"),
    path("tag/", phone_messages.tag, name="phone-tag"),
    path("log/", phone_log.own_log, name="phone-log"),
]

campaign: list[URLPattern | URLResolver] = [
    path("tonight/", scenes.tonight, name="tonight"),
    path("scenes/new/", include(scene)),
    path("scenes/<int:scene_id>/", include(scene)),
    path("scenes/<int:scene_id>/put-off/", scenes.put_off, name="put-off-scene"),
    path("scenes/<int:scene_id>/copy/", scenes.copy, name="copy-scene"),
    path("scenes/<int:scene_id>/delete/", scenes.delete, name="delete-scene"),
    path("handouts/", handouts.handouts, name="handouts"),
    path("handouts/new/", handouts.edit, name="new-handout"),
    path("handouts/tags/", handouts.tags, name="print-tags"),
    path("handouts/<int:handout_id>/", include(handout)),
    path("sessions/<int:number>/recap/publish/", handouts.from_recap, name="publish-recap"),
    path("messages/", messages.messages, name="messages"),
    path("messages/new/", messages.send, name="send-message"),
    path("messages/<int:message_id>/", include(message)),
    path("answers/<int:reply_id>/read/", messages.mark_read, name="mark-read"),
    path("phone/", include(phone)),
]

urlpatterns = [path("c/<slug:campaign_id>/", include(campaign))]
