"""The real book, built offline and read in a browser."""

import html
import re
import shutil
import subprocess
import sys
from urllib.parse import unquote, urlsplit

import pytest
from playwright.sync_api import expect, sync_playwright

from restudy.catalog.chapters import chapters
from restudy.catalog.markup import prose
from restudy.catalog.papers import sources
from restudy.catalog.places import ROOT
from restudy.publish.scaffold import table_of_contents

pytestmark = pytest.mark.xdist_group("book")
CHROMIUM = next(filter(None, map(shutil.which, ["chromium", "chromium-browser", "google-chrome"])), None)


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    out = tmp_path_factory.mktemp("book")
    command = "from jupyter_book.cli.main import main; main()"
    arguments = ["build", ".", "--warningiserror", "--keep-going", "--path-output", out]
    done = subprocess.run(
        [sys.executable, "-c", command, *arguments], cwd=ROOT, capture_output=True, text=True
    )
    assert done.returncode == 0, done.stdout + done.stderr
    return out / "_build/html"


def test_the_table_of_contents_has_each_part_with_chapters():
    assert (ROOT / "_toc.yml").read_text() == table_of_contents()


def test_each_page_leads_with_its_recorded_result_on_real_data(site):
    for chapter in chapters():
        page = (site / f"notebooks/{chapter.part}/{chapter.slug}.html").read_text()
        opening = page[page.index("<h1>", page.index("<article")) : page.index('<div class="cell ')]
        assert prose(chapter.recorded(chapter.best_data("public")).answer) in opening
        assert ("Recorded result" in opening) == bool(chapter.paper.datasets)
        assert "mybinder" not in page and str(ROOT) not in page


def test_every_link_within_the_book_leads_somewhere(site):
    pages = {page: page.read_text() for page in site.rglob("*.html") if "_static" not in page.parts}
    anchors = {page: set(re.findall(r' id="([^"]+)"', text)) for page, text in pages.items()}
    assert "#claim-M12" in pages[site / "book/scoreboard.html"]
    for page, text in pages.items():
        article = text.partition("<article")[2].partition("</article>")[0]
        for link in map(urlsplit, re.findall(r' (?:href|src)="([^"]+)"', article)):
            target = (page.parent / unquote(link.path)).resolve() if link.path else page
            if not link.scheme:
                assert target.exists(), (page, link)
                assert not link.fragment or link.fragment in anchors[target], (page, link)


def test_the_appendix_lists_every_paper_once(site):
    page = html.unescape((site / "book/appendix.html").read_text())
    assert all(f"<cite>{paper.title}</cite>" in page and paper.byline in page for paper in sources())


@pytest.mark.skipif(CHROMIUM is None, reason="no Chromium on the PATH; install it to run the browser test")
def test_figures_formulas_and_search_work_with_the_network_blocked(site):
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=CHROMIUM)
        page = browser.new_page(offline=True)
        wanted = []
        page.route(re.compile("^https?:"), lambda route: (wanted.append(route.request.url), route.abort()))

        page.goto((site / "notebooks/games/match-forecast.html").as_uri())
        expect(page.locator("div.math mjx-container mjx-mfrac")).to_be_visible(timeout=30_000)
        figures = page.eval_on_selector_all(".rs-figure img", "all => all.map(i => [i.naturalWidth, i.alt])")
        assert len(figures) >= 5 and all(width > 300 and alt for width, alt in figures)

        page.goto((site / "search.html").as_uri() + "?q=bookmaker")
        expect(page.locator("#search-results a[href*='match-forecast']").first).to_be_visible(timeout=30_000)

        page.goto((site / "book/scoreboard.html").as_uri())
        page.select_option("#rs-outcome", "rs-differs")
        expect(page.get_by_role("link", name="M10", exact=True)).to_be_hidden()
        page.locator("a[href$='match-forecast.html#claim-M12']").click()
        expect(page.locator("#claim-M12 table")).to_be_visible()
        browser.close()
    assert wanted == []
