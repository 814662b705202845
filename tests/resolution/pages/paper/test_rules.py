from resolution.pages.paper.rules import FromPaper
from tests.resolution.support.games import BO, CY, RAIDER, START, hurt, station


def test_the_paper_has_the_last_word():
    game = station()
    game.do(FromPaper(target=RAIDER, health=0), FromPaper(target=CY, dead=True))
    game.do(FromPaper(target=BO, health=1, first_aid_used=True), FromPaper(target=BO))
    assert (game[RAIDER].status, game[CY].status) == ("unconscious", "dead")
    assert (game[BO].health, game[BO].first_aid_used, game[BO].conscious) == (1, True, True)


def test_the_paper_fells_only_at_0_and_keeps_the_time_of_an_earlier_fall():
    game = station()
    game.do(hurt(BO))
    game.wait(minutes=5)
    game.do(FromPaper(target=BO, health=0))
    assert game[BO].down_since == START
