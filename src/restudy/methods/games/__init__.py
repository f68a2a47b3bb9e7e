"""Games and sport."""
