from django.urls import include, path

from resolution.views import door, from_paper, printing, reach, short_code, wall

campaign = [
    path("door/", door.door, name="door"),
    path("door/check-in/", door.check_in, name="check-in"),
    path("door/reach/", reach.check, name="reach"),
    path("door/reach/address/", reach.choose_address, name="choose-address"),
    path("door/<int:character_id>/", door.show_code, name="door-code"),
    path("door/<int:character_id>/revoke/", door.revoke, name="door-revoke"),
    path("wall/", wall.link, name="wall-link"),
    path("wall/revoke/", wall.revoke, name="revoke-wall"),
    path("print/", printing.choose, name="print"),
    path("print/pack/", printing.pack, name="print-pack"),
    path("from-paper/", from_paper.grid, name="from-paper"),
    path("sessions/<int:number>/from-paper/", from_paper.enter, name="enter-from-paper"),
]

urlpatterns = [
    path("c/<slug:campaign_id>/", include(campaign)),
    path("reached/<str:token>/", reach.reached, name="reached"),
    path("code/", short_code.enter, name="code"),
    path("wall/<slug:token>/", wall.wall, name="wall"),
    path("wall/<slug:token>/live/", wall.stream, name="wall-stream"),
]
