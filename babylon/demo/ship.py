"""The Traveller demo: a merchant starship that is damaged and falling out of orbit."""

from dataclasses import asdict

from babylon.demo.builder import DemoBuilder
from characters.models import Character
from characters.sheets.frozen.catalogue import FrozenCondition
from resolution.engine.commands import Die
from resolution.play.cast.rules import Join
from resolution.play.conditions.rules import AddCondition
from resolution.play.traveller.rules import AskForTask, Attempt, BeginTask, Wound
from resolution.story.countdowns.rules import StartCountdown

CREW = [
    ("Captain Ione Rask", "7869A9", "Leader 2, Pilot 1, Admin 1, Vacc Suit 0"),
    ("Teller Mott", "777B77", "Engineer 3, Mechanical 1, Vacc Suit 0"),
    ("Bryn Calloway", "6A7875", "Pilot 3, Navigation 1"),
    ("Dr Sefu Arden", "5669C8", "Medic 3, Computer 0"),
    ("Halla Voort", "B9A654", "Gunnery 2, Gun Combat 2, Brawling 1, Vacc Suit 1"),
    ("Quince", "686A83", "Electronics 2, Computer 2, Streetwise 1"),
    ("Perrin Oake", "66778A", "Steward 2, Bribery 1, Admin 0"),
]


def populate(builder: DemoBuilder) -> Character:
    builder.name_campaign("The Patient Margin")
    for name, upp, skills in CREW:
        builder.add_character(name, skills, upp=upp, faction="Crew")
    builder.add_character(
        "Factor Dunmore", "Admin 2, Bribery 2", npc=True, upp="55689B", gm_notes="The cargo isn’t grain."
    )
    builder.add_character("Stowaway", "Streetwise 2, Brawling 1", npc=True, upp="897652")
    builder.give_supplies("Captain Ione Rask", {"Credits": 41_500, "Luck": 2})
    builder.give_supplies("Teller Mott", {"Credits": 800, "Stimulant": 1, "Luck": 3})
    builder.give_supplies("Dr Sefu Arden", {"Credits": 1200, "Stimulant": 2, "Antiviral": 3})
    builder.give_supplies("Stowaway", {"Data crystal": 1})
    builder.start_session(25, without=("Stowaway",))

    figure_id, record, skill = builder.figure_id, builder.record, builder.skills
    halla, teller = figure_id("Halla Voort"), figure_id("Teller Mott")
    record(24, Join(sheets=(builder.characters["Stowaway"].sheet(),), hidden=True))
    record(14, Wound(target=halla, points=(3, 0, 10), cause="The turret is holed"))
    record(13, Wound(target=figure_id("Quince"), points=(0, 3, 1), cause="A panel blows"))
    record(13, AddCondition(target=figure_id("Quince"), condition=builder.conditions["Dazed"]))
    record(12, AddCondition(target=teller, condition=FrozenCondition("Flash-burned", "Bright light hurts.")))
    record(9, BeginTask(by=figure_id("Captain Ione Rask"), skill=skill["Admin"], die=Die(6)))
    record(6, StartCountdown(name="Orbit decays", seconds=20 * 60, public=True))
    record(3, BeginTask(by=figure_id("Bryn Calloway"), skill=skill["Pilot"], dm=-2, need=2, die=Die(5)))
    asked = record(2, AskForTask(who=(teller,), skill=skill["Engineer"], dm=-3))
    record(1, Attempt(task=f"{asked}/{teller}", die=Die(7)))

    readout = builder.add_handout(
        "Drive diagnostic", "Coolant loop 2: **no pressure**.", builder.pick("Teller Mott")
    )
    readout.parts.create(skill_id=skill["Engineer"], level=2, text="That valve was shut by hand.")
    builder.send_handout(readout)
    hail = builder.add_handout(
        "A hail from the patrol", "Heave to, and prepare to be boarded.", builder.pick("Crew")
    )
    found = builder.add_scene(
        "Someone in the hold", 10, hail, place="Cargo hold", notes="She knows about the valve."
    )
    found.roles.create(**asdict(builder.pick("Stowaway")), reveals=True)
    return builder.characters["Teller Mott"]
