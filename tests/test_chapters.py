"""What every chapter must keep to. A new chapter is held to it without being listed here."""

import ast
import json
import re
import shlex

import papermill
import pytest

from restudy.catalog.chapters import chapters, code_cells, has_tag
from restudy.catalog.datasets import find_dataset
from restudy.catalog.papers import sources
from restudy.catalog.records import Record
from restudy.catalog.usage import commands
from restudy.cli import main

every_chapter = pytest.mark.parametrize("chapter", chapters(), ids=lambda chapter: chapter.slug)


@every_chapter
def test_parameters_are_explained_and_papermill_can_read_them(chapter):
    assert {"data", "seed"} <= set(chapter.parameters)
    assert all(parameter.meaning for parameter in chapter.parameters.values())
    seen = papermill.inspect_notebook(str(chapter.notebook_file))
    assert {name: ast.literal_eval(seen[name]["default"]) for name in seen} == {
        name: parameter.default for name, parameter in chapter.parameters.items()
    }


@every_chapter
def test_every_parameter_is_read(chapter):
    code = ast.parse("\n".join(cell["source"] for cell in code_cells(chapter.notebook())))
    read = {n.id for n in ast.walk(code) if isinstance(n, ast.Name) and isinstance(n.ctx, ast.Load)}
    roles = set(re.findall(r"study\.(?:optional_)?input\('(\w+)'\)", ast.unparse(code)))
    assert set(chapter.parameters) - read - roles <= {"data"}


@every_chapter
def test_notebook_has_the_books_form(chapter):
    notebook = chapter.notebook()
    prose = "\n".join(cell["source"] for cell in notebook["cells"] if cell["cell_type"] == "markdown")
    code = code_cells(notebook)
    assert notebook["cells"][0]["source"].startswith("# ")
    assert not chapter.paper.job.endswith(".")
    assert re.search("^## Claims$", prose, re.MULTILINE)
    assert has_tag(code[1], "parameters")
    assert all(module == "restudy.parameters" for module in re.findall(r"from (\S+)", code[0]["source"]))
    assert code[-1]["source"] == "study.finish()"
    assert any("study.show_claims()" in cell["source"] for cell in code)
    assert any("study.show_usage()" in cell["source"] for cell in code)


@every_chapter
def test_committed_outputs_are_text_without_paths(chapter):
    outputs = [output for cell in code_cells(chapter.notebook()) for output in cell["outputs"]]
    assert {kind for output in outputs for kind in output.get("data", [])} <= {"text/plain"}
    assert not re.search(r"/(home|tmp|root|work|Users)/|stderr", json.dumps(outputs))


@every_chapter
def test_every_claim_has_an_outcome_or_a_reason(chapter):
    lead = chapter.recorded(chapter.best_data("public"))
    verdicts = {verdict.id: verdict for verdict in lead.claims}
    assert lead.answer
    for claim in chapter.paper.claims:
        assert set(claim.settings) <= set(chapter.parameters)
        for part, _ in claim.parts():
            assert verdicts[part].outcome != "not tested" or claim.untested, part


@every_chapter
def test_public_data_is_pinned(chapter):
    for dataset in map(find_dataset, chapter.paper.datasets):
        assert re.fullmatch(r"https://\S+/[0-9a-f]{40}", dataset.url)
        assert all(re.fullmatch("[0-9a-f]{64}", sha256) for sha256 in dataset.files.values())


@every_chapter
def test_the_appendix_cites_the_paper_alike(chapter):
    listed = {(paper.title, paper.byline) for paper in sources() if chapter.slug in paper.chapters}
    assert listed <= {(paper.title, paper.byline) for paper in chapter.paper.citations}


@every_chapter
def test_printed_commands_work_on_the_example_files(chapter, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert main(["example", chapter.slug, "example"]) == 0
    for number, (_, command) in enumerate(commands(chapter), 1):
        assert main(shlex.split(command)[1:]) == 0
        record = Record.read(tmp_path / "runs" / f"{chapter.slug}-{number}")
        assert record.evidence == "own"
        assert record.answer and record.provenance["written"]
        assert {claim.outcome for claim in record.claims} <= {"not tested", "not comparable"}


@every_chapter
@pytest.mark.parametrize("content", [b"", b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR"], ids=["empty", "picture"])
def test_a_useless_file_is_refused_in_one_message(chapter, content, tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "mine.csv").write_bytes(content)
    assert main(["run", chapter.slug, "-p", "data=mine.csv"]) == 2
    assert "Traceback" not in capsys.readouterr().err
    assert not (tmp_path / "runs").exists()
