"""What must hold after every step, and after every night."""
