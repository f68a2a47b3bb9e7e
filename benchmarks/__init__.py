"""Our code beside its peers. This file keeps a package of this name in trackintel from hiding it."""
