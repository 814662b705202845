"""What happened last month: a session retold, and a character across sessions."""
