from characters.admin import campaigns, catalogue, characters, details, players
from characters.admin.site import site

__all__ = ["campaigns", "catalogue", "characters", "details", "players", "site"]
