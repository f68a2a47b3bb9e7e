"""Make ``pytest --nbval notebooks`` a check of results, where alone it would compare every digit of text.

Only the last cell's output is compared. There ``study.finish()`` checks each number against the recorded run,
within that number's own tolerance, and prints a line that holds no number.
"""

import os
import time
from queue import Empty

import pytest

from restudy.catalog.chapters import Chapter, code_cells
from restudy.catalog.places import OUTPUT_VARIABLE
from restudy.engine.batches import BOOK_TIMEOUT_SECONDS
from restudy.engine.cache import compiled_folder
from restudy.engine.dependencies import ChapterCode
from restudy.engine.validation import stored_output_problems
from restudy.engine.warm import kernel_environment


def _is_cell(item):
    return item.path.suffix == ".ipynb"


def _is_last(item):
    return item.cell is code_cells(item.parent.nb)[-1]


def pytest_collection_modifyitems(config, items):
    for item in filter(_is_cell, items):
        item.options["check"] = _is_last(item)
        config.option.nbval_current_env = True
        config.option.nbval_cell_timeout = min(config.option.nbval_cell_timeout, BOOK_TIMEOUT_SECONDS)


@pytest.hookimpl(tryfirst=True)
def pytest_runtest_setup(item):
    """Set what a kernel inherits, before nbval starts one for a notebook's first cell."""
    if _is_cell(item) and item.parent.kernel is None:
        code = ChapterCode(Chapter(item.path.stem, item.path.parent.name))
        code.pin_bytecode()
        os.environ.update(kernel_environment(threads=1))
        os.environ["NUMBA_CACHE_DIR"] = str(compiled_folder(code.compiled_digest))
        os.environ[OUTPUT_VARIABLE] = str(item.config._tmp_path_factory.mktemp(item.path.stem))


@pytest.hookimpl(wrapper=True)
def pytest_runtest_call(item):
    if _is_cell(item):
        # nbval passes a notebook without outputs, having nothing to compare.
        if _is_last(item) and (problems := stored_output_problems(item.parent.nb)):
            pytest.fail(f"{problems[0]}: run `restudy validate {item.path.stem} --update`", pytrace=False)
        _notice_death(item.parent.kernel)
    return (yield)


def _notice_death(kernel):
    """nbval would wait out its whole time limit for a kernel that has died."""

    def await_reply(message_id, timeout):
        deadline = time.monotonic() + timeout
        while True:
            try:
                return type(kernel).await_reply(kernel, message_id, timeout=1)
            except Empty:
                if not kernel.is_alive():
                    pytest.fail("The kernel died in this cell.", pytrace=False)
                if time.monotonic() > deadline:
                    raise

    kernel.await_reply = await_reply
