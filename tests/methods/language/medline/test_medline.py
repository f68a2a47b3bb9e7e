import gzip
import tracemalloc

import numpy as np
import pandas as pd
import pytest

from restudy.errors import InputError
from restudy.methods.language import medline
from restudy.methods.language.medline.evaluation import HeadingTrial
from restudy.toolkit.text import Taxonomy

RECORDS, TREE = medline.simulate_library(rng=5)
LIBRARY = medline.Library(RECORDS, TREE)
ARTICLE = """<PubmedArticle><MedlineCitation><PMID>7</PMID><Article><Journal><Title>J</Title><JournalIssue>
<PubDate><MedlineDate>1998 Dec-1999 Jan</MedlineDate></PubDate></JournalIssue></Journal>
<ArticleTitle>Čaj <i>in</i> 茶</ArticleTitle><Abstract><AbstractText>A &lt; b.</AbstractText>
<AbstractText>Then c.</AbstractText></Abstract></Article>
<CommentsCorrectionsList><CommentsCorrections><PMID>9</PMID></CommentsCorrections></CommentsCorrectionsList>
<MeshHeadingList><MeshHeading><DescriptorName>Child, Preschool</DescriptorName></MeshHeading><MeshHeading>
<DescriptorName>Tea</DescriptorName><QualifierName>toxicity</QualifierName></MeshHeading></MeshHeadingList>
</MedlineCitation></PubmedArticle>"""
FILES = {
    "a.xml": f"<PubmedArticleSet>{ARTICLE * 2}</PubmedArticleSet>",
    "a.nbib": "PMID- 7\r\nDP  - 1998 Dec\r\nTI  - Čaj in 茶\r\nAB  - A < b. \r\n      Then c.\r\nJT  - J\r\n"
    "MH  - Child, Preschool\r\nMH  - *Tea/toxicity\r\n",
    "a.csv": "PMID,Title,Abstract,Journal,Year,MeSH\n"
    '7,Čaj in 茶,A < b. Then c.,J,1998,"Child, Preschool; Tea"\n',
}


@pytest.mark.parametrize("name", FILES)
def test_every_export_reads_alike(tmp_path, name):
    (tmp_path / name).write_bytes(FILES[name].encode("utf-8-sig"))
    rows = medline.read_records(tmp_path / name).drop(columns="text").to_numpy().tolist()
    assert rows == [["7", "Čaj in 茶", "A < b. Then c.", "J", 1998, ["Child, Preschool", "Tea"]]]


def test_xml_is_streamed(tmp_path):
    long = ARTICLE.replace("Then c.", "word" * 5000)
    (tmp_path / "a.xml.gz").write_bytes(gzip.compress(f"<a>{long * 1000}</a>".encode(), 1))
    tracemalloc.start()
    count = sum(1 for _ in medline.stream_xml(tmp_path / "a.xml.gz"))
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert count == 1000 and peak < 5_000_000


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ('<!DOCTYPE a [<!ENTITY e "x">]><a>&e;</a>', "entities"),
        ("", "whole"),
        ("<a><b>", "whole"),
        ("<a/>", "no PubMed"),
    ],
)
def test_bad_xml_is_refused(tmp_path, content, cause):
    (tmp_path / "a.xml").write_text(content)
    with pytest.raises(InputError, match=cause):
        medline.read_records(tmp_path / "a.xml")


def test_centroids_by_hand_with_a_heading_of_two_parents(tmp_path):
    (tmp_path / "mtrees.bin").write_text("Top;A1\nLeft;A1.1\nRight;A1.2\nBoth;A1.1.1\nBoth;A1.2.1\n")
    tree = Taxonomy.from_positions(medline.read_mesh(tmp_path / "mtrees.bin"))
    records = pd.DataFrame({"text": ["x", "y", "w"], "headings": [["Both"], ["Left"], ["Right", "Female"]]})
    medline.HeadingModel.fit(records, tree).save(tmp_path / "model.json")
    model = medline.HeadingModel.load(tmp_path)
    rows, names = model.centroids()
    wanted = {"Both": [6, 0, 0], "Left": [3, 3, 0], "Right": [3, 0, 3], "Top": [2, 2, 2], "Female": [0, 0, 6]}
    assert dict(zip(names, (6 * rows.toarray()).round(6).tolist(), strict=True)) == wanted
    assert model.rank(["y", ""], method="centroids") == [
        pytest.approx({"Left": 0.5**0.5, "Top": 3**-0.5}),
        {},
    ]


def test_neighbours_beat_the_commonest_headings():
    assert HeadingTrial(RECORDS, TREE, ["neighbours"], rng=0).lead("Neighbours", "All headings").low > 0.05


def test_filters_and_counts_equal_a_group_by():
    hits = LIBRARY.search("", heading="infections", journal="journal b", years=(2010, 2016))
    sick = RECORDS["headings"].map(lambda its: "Measles" in its or "Pneumonia" in its)
    wanted = RECORDS[sick & RECORDS["journal"].str.endswith("B") & RECORDS["year"].between(2010, 2016)]
    counts = medline.count_by(hits).set_index(["field", "value"])["records"]
    assert counts["year"].to_dict() == wanted.groupby(wanted["year"].astype(str)).size().to_dict()
    assert counts["headings"].to_dict() == wanted.explode("headings").groupby("headings").size().to_dict()
    with pytest.raises(InputError, match="Did you mean 'Asthma'"):
        LIBRARY.search("", heading="Astma")


def test_the_middle_keeps_the_order_and_a_subtopic_raises_its_members():
    point = medline.SearchPoint(LIBRARY.search('"children" OR ('), rng=0)
    assert point.rerank([0, 0])["rank"].tolist() == list(range(1, len(point.hits) + 1))
    for number, position in enumerate(point.positions, 1):
        assert np.mean(point.rerank(position)["subtopic"][:10] == number) >= 0.9


def test_few_hits_and_none():
    assert LIBRARY.search("zebra").empty and medline.count_by(LIBRARY.search("zebra")).empty
    for size in (1, 2):
        point = medline.SearchPoint(LIBRARY.search("asthma")[:size].assign(text=""), rng=0)
        assert len(point.rerank(point.positions[0])) == size
