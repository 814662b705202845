from django.urls import path

from resolution.story.games import phone_views, views

urlpatterns = [
    path("games/", views.game, name="next-game"),
    path("games/new/", views.edit, name="new-game"),
    path("games/<int:game_id>/", views.game, name="game"),
    path("games/<int:game_id>/edit/", views.edit, name="edit-game"),
    path("games/<int:game_id>/cancel/", views.set_cancelled, name="cancel-game"),
    path("games/<int:game_id>/delete/", views.delete, name="delete-game"),
    path("games/<int:game_id>/not-played/", views.mark_not_played, name="game-not-played"),
    path("games/<int:game_id>/calendar.ics", views.calendar, name="game-calendar"),
    path("games/<int:game_id>/players/<int:player_id>/", views.answer, name="answer-for-player"),
    path("games/<int:game_id>/characters/<int:character_id>/", views.answer, name="answer-for-character"),
    path("phone/games/<int:game_id>/", phone_views.answer, name="phone-attendance"),
    path("phone/games/<int:game_id>/calendar.ics", phone_views.calendar, name="phone-calendar"),
]
