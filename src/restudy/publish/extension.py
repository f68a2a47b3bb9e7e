"""The Sphinx extension that ``_config.yml`` names. It runs the chapters and hands Sphinx their pages."""

import importlib
import os
from pathlib import Path
from typing import Any

from sphinx.application import Sphinx
from sphinx.config import Config
from sphinx.errors import SphinxError

from restudy.catalog.hashes import digest
from restudy.errors import InputError, RunError
from restudy.publish.book import prepared_pages, run_pages
from restudy.publish.chapter_page import chapter_source
from restudy.publish.images import Images
from restudy.publish.rendering import STATIC
from restudy.publish.sections import Sections, documented_modules


class ChapterError(SphinxError):
    category = "A chapter failed"


class _Sources:
    """The text that Sphinx reads in place of each page's file."""

    def __init__(self) -> None:
        self._texts: dict[str, str] = {}

    def prepare(self, app: Sphinx) -> None:
        try:
            pages = prepared_pages.get() or run_pages()
        except (InputError, RunError) as error:
            raise ChapterError(str(error)) from None
        images = Images(Path(app.outdir))
        self._texts = {page.name: chapter_source(page, images) for page in pages}
        sections = Sections(pages, images)
        for file in Path(app.srcdir).glob("book/**/*.md"):
            document = file.relative_to(app.srcdir).with_suffix("").as_posix()
            self._texts[document] = sections.fill(file.read_text(encoding="utf-8"), document)
        images.remove_unused()

    def outdated(self, _app: Sphinx, env: Any, *_: object) -> list[str]:
        before = getattr(env, "restudy_digests", {})
        env.restudy_digests = {name: digest(text) for name, text in self._texts.items()}
        changed = [name for name, now in env.restudy_digests.items() if before.get(name) != now]
        return [name for name in changed if name in env.found_docs]

    def read(self, _app: Sphinx, document: str, source: list[str]) -> None:
        source[0] = self._texts.get(document, source[0])


def _configure(_app: Sphinx, config: Config) -> None:
    config.html_static_path.append(str(STATIC))
    theme = config.html_theme_options
    theme["navbar_persistent"] = []  # the side bar has the search button already
    address = os.environ.get("RESTUDY_REPOSITORY") or theme.get("repository_url")
    if address:
        theme.update(repository_url=address, use_repository_button=True, use_source_button=True)
        theme["launch_buttons"] = {
            "binderhub_url": "https://mybinder.org",
            "notebook_interface": "jupyterlab",
        }


def _import_documented(app: Sphinx, _env: Any, documents: list[str]) -> None:
    """Autodoc rewrites a class's annotations, after which pydantic can no longer define a subclass of it."""
    for document in documents:
        if document.startswith("book/reference/"):
            for module in documented_modules(Path(app.srcdir, f"{document}.md").read_text(encoding="utf-8")):
                importlib.import_module(module)


def _skip_member(_app: Sphinx, _kind: str, name: str, *_: object) -> bool | None:
    """Leave out the ``set_fit_request`` and its like that scikit-learn adds to every estimator."""
    return True if name.startswith("set_") and name.endswith("_request") else None


def setup(app: Sphinx) -> dict[str, Any]:
    app.setup_extension("sphinx.ext.autodoc")
    app.setup_extension("sphinx-mathjax-offline")
    # Neither keeps any state while pages are read, but they do not declare that.
    for name in {"sphinx-mathjax-offline", "sphinx_multitoc_numbering"} & set(app.extensions):
        app.extensions[name].parallel_read_safe = True
    sources = _Sources()
    app.connect("config-inited", _configure)
    app.connect("builder-inited", sources.prepare)
    app.connect("env-get-outdated", sources.outdated)
    app.connect("env-before-read-docs", _import_documented)
    app.connect("source-read", sources.read)
    app.connect("autodoc-skip-member", _skip_member)
    app.add_css_file("restudy.css")
    app.add_js_file("claims.js")
    return {"parallel_read_safe": True}
