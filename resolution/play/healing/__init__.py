"""First aid, stopping a bleed, and medlab."""
