"""What every action's form has in common, and the path by which one is entered."""
