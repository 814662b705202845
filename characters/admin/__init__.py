from characters.admin import campaigns, catalogue, characters, players
from characters.admin.site import site

__all__ = ["campaigns", "catalogue", "characters", "players", "site"]
