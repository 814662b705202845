"""What one installation consists of: its environment, data folder, database and certificate."""
