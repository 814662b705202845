"""What a campaign defines for its characters: skills, gear, merits, supplies, factions and details."""
