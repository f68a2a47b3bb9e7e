"""What a run was made from, so that a reader can tell two runs apart."""

import platform
import sys
from importlib import metadata
from pathlib import Path
from typing import Any

from restudy.catalog.hashes import digest, hash_path

# Import names of the packages that do the computing, with the names that pip knows them by.
_PACKAGES = {"sklearn": "scikit-learn"} | {
    name: name for name in ["restudy", "numpy", "scipy", "pandas", "numba", "matplotlib"]
}


def provenance() -> dict[str, Any]:
    """Describe the interpreter, and the packages and library code that it has loaded."""
    versions = {name: metadata.version(name) for module, name in _PACKAGES.items() if module in sys.modules}
    library = {
        name: hash_path(Path(module.__file__))
        for name, module in list(sys.modules.items())
        if name.startswith("restudy.") and module.__file__
    }
    return {
        "versions": {"python": platform.python_version(), **versions},
        "platform": f"{platform.system()} {platform.machine()}",
        "code": digest(library),
    }
