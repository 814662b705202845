"""The display that everyone in the hall can see."""
