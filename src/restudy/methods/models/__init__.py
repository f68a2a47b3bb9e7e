"""Models and decisions."""
