"""New players, who apply by the campaign's join link."""
