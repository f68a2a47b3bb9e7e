"""Body signals."""
