"""An invented library, whose abstracts are words drawn by topic, under a toy tree of headings."""

from pathlib import Path
from xml.etree.ElementTree import Element, ElementTree, SubElement

import numpy as np
import pandas as pd

from restudy.toolkit.tables import write_table
from restudy.toolkit.text import Taxonomy, mix_words

_COMMON = "the of patients study results group risk analysis compared outcome significant data years clinical"
_FIGURES = " ".join(map(str, range(500)))
#: Each heading's tree numbers and words. Those in C are diseases, in E methods, and in M people.
_HEADINGS = {
    "Nutrition Disorders": ("C1", ""),
    "Lung Diseases": ("C2", ""),
    "Infections": ("C3", ""),
    "Skin Diseases": ("C4", ""),
    "Obesity": ("C1.1", "obesity weight overweight bmi diet exercise"),
    "Anemia": ("C1.2", "anemia iron hemoglobin ferritin deficiency supplement"),
    "Asthma": ("C2.1", "asthma wheeze inhaler airway allergen spirometry"),
    "Pneumonia": ("C2.2 C3.1", "pneumonia antibiotic cough fever radiograph oxygen"),
    "Measles": ("C3.2", "measles vaccine outbreak rash immunity coverage"),
    "Psoriasis": ("C4.1", "psoriasis plaque skin topical itch phototherapy"),
    "Studies": ("E1", ""),
    "Clinical Trials": ("E1.1", "randomised placebo trial blinded"),
    "Cohort Studies": ("E1.2", "cohort followed incidence baseline"),
    "Surveys": ("E1.3", "survey questionnaire respondents prevalence"),
    "Primary Health Care": ("N1", "primary practice doctor referral"),
    "Hospitals": ("N2", "hospital admission ward discharge"),
    "Schools": ("N3", "school teacher classroom community"),
    "Child": ("M1", "children parents paediatric"),
    "Adult": ("M2", "adults workers men women"),
}
_POSITIONS = {number: name for name, (numbers, _) in _HEADINGS.items() for number in numbers.split()}


def simulate_library(size: int = 400, *, rng: int) -> tuple[pd.DataFrame, Taxonomy]:
    """Draw records, each on one disease, method, setting and age. One in ten has no headings yet."""
    generator, rows = np.random.default_rng(rng), []
    kinds = [
        [name for name, (at, words) in _HEADINGS.items() if words and at[0] == letter] for letter in "CENM"
    ]
    for number in range(size):
        topics = [names[generator.integers(len(names))] for names in kinds]
        pools = {_HEADINGS[name][1]: share for name, share in zip(topics, (5.0, 1, 1, 1), strict=True)}
        title = mix_words(pools, 5, generator).capitalize()
        abstract = mix_words({_COMMON: 12, _FIGURES: 5, **pools}, 60, generator)
        headings = ["Humans", *topics] if number % 10 else []
        journal, year = f"Invented Journal {'ABC'[number % 3]}", 2018 - int(generator.triangular(0, 0, 15))
        rows.append((str(number + 1), title, abstract, journal, year, headings, f"{title} {abstract}"))
    table = pd.DataFrame(rows, columns=["id", "title", "abstract", "journal", "year", "headings", "text"])
    return table, Taxonomy.from_positions(_POSITIONS)


def write_example(folder: Path) -> None:
    """Write simulated records as PubMed's XML, the toy tree, and two texts to label."""
    root = Element("PubmedArticleSet")
    for record in simulate_library(200, rng=1)[0].itertuples():
        citation = SubElement(SubElement(root, "PubmedArticle"), "MedlineCitation")
        for place, value in [
            ("PMID", record.id),
            ("Article/ArticleTitle", record.title),
            ("Article/Abstract/AbstractText", record.abstract),
            ("Article/Journal/Title", record.journal),
            ("Article/Journal/JournalIssue/PubDate/Year", str(record.year)),
            *(("MeshHeadingList/MeshHeading/DescriptorName", name) for name in record.headings),
        ]:
            element = citation
            for tag in place.split("/"):
                known = None if tag == "MeshHeading" else element.find(tag)
                element = SubElement(element, tag) if known is None else known
            element.text = value
    ElementTree(root).write(folder / "records.xml", encoding="utf-8", xml_declaration=True)
    write_table(pd.DataFrame(_POSITIONS.items(), columns=["tree number", "heading"]), folder / "tree.csv")
    notes = [
        "Children who wheeze at school often lack an inhaler.",
        "A measles outbreak closed the hospital ward.",
    ]
    write_table(pd.DataFrame({"text": notes}), folder / "notes.csv")
