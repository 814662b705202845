"""The scenes still to play, each with what starting it would leave out."""

from django.db.models import prefetch_related_objects

from resolution.messaging.readers import Readers
from resolution.rules.replay import Timeline
from resolution.scenes import staging
from resolution.scenes.starting import Start
from resolution.screens.desk import Desk


def of(desk: Desk) -> list[Start]:
    scenes = desk.agenda.scenes
    if not scenes:
        return []
    prefetch_related_objects(scenes, "roles__character", "handouts__handout__addressees__character")
    records = staging.Records(desk.campaign, (role for scene in scenes for role in scene.roles.all()))
    timeline, readers = setting(desk), readers_at(desk)
    staged = (staging.Staging(scene, list(scene.roles.all()), timeline, records) for scene in scenes)
    return [Start(scene, each, readers) for scene, each in zip(scenes, staged, strict=True)]


def setting(desk: Desk) -> Timeline:
    """What a scene is tried on."""
    return desk.timeline if desk.running else staging.as_if_started(desk.campaign)


def readers_at(desk: Desk) -> Readers:
    return Readers(desk.campaign, desk.state if desk.running else None)
