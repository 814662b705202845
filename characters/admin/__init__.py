from characters.admin import campaigns, catalogue, characters, details, factions, players, supplies
from characters.admin.site import site

__all__ = ["campaigns", "catalogue", "characters", "details", "factions", "players", "site", "supplies"]
