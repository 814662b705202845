"""Items, which are counted, and pools, which are spent."""
