import contextlib
import os

import psutil
import pytest
from hypothesis import settings

from tests.sandbox import Sandbox

settings.register_profile("repeatable", derandomize=True, deadline=None, database=None, max_examples=50)
settings.load_profile("repeatable")


@pytest.fixture(autouse=True, scope="session")
def _own_cache(tmp_path_factory):
    """Keep the tests away from the developer's data, and from any cache but one that is named."""
    base = tmp_path_factory.getbasetemp()
    shared = base.parent if "PYTEST_XDIST_WORKER" in os.environ else base
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("RESTUDY_CACHE", os.environ.get("RESTUDY_CACHE") or str(shared / "cache"))
        for name in ("RESTUDY_DATA_MIRROR", "RESTUDY_CACHE_MB", "RESTUDY_REPOSITORY", "RESTUDY_OUTPUT"):
            patch.delenv(name, raising=False)
        yield


@pytest.fixture
def sandbox(tmp_path):
    box = Sandbox(tmp_path)
    yield box
    for process in box.processes():
        with contextlib.suppress(psutil.NoSuchProcess):
            process.kill()
