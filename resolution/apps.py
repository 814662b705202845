from django.apps import AppConfig

from resolution import features


class ResolutionConfig(AppConfig):
    name = "resolution"

    def ready(self) -> None:
        for module in ("rules", "words", "forms"):
            features.import_all(module)
