"""PubMed's XML, one record at a time."""

import gzip
import zlib
from collections.abc import Iterator
from io import BytesIO
from pathlib import Path
from typing import Any
from xml.etree.ElementTree import Element, ParseError, XMLPullParser

from defusedxml import DefusedXmlException, ElementTree

from restudy.errors import InputError

MAX_RECORD_BYTES = 20_000_000
_CHUNK = 2**14
_BULKY = {"MedlineCitation", "BookDocument", "PubmedArticle", "PubmedBookArticle"}


def stream_xml(path: str | Path) -> Iterator[dict[str, Any]]:
    """Yield the records of a plain or gzipped XML file, holding only one in memory.

    A file that declares entities is refused, no DTD is fetched, and a record may have 20 MB.
    """
    path = Path(path)
    try:
        with gzip.open(path) if path.suffix.lower() == ".gz" else path.open("rb") as file:
            # Entities can be declared only before the root, so the quick parser is safe after this check.
            next(ElementTree.iterparse(BytesIO(file.read(64 * _CHUNK)), ["start"]))
            file.seek(0)
            parser: Any = XMLPullParser(["end"])
            pending = 0
            while chunk := file.read(_CHUNK):
                parser.feed(chunk)
                pending += len(chunk)
                for _, element in parser.read_events():
                    if element.tag in _BULKY:
                        if element.find("PMID") is not None:
                            yield _record(element)
                        element.clear()
                        pending = 0
                if pending > MAX_RECORD_BYTES:
                    raise InputError(f"{path.name} runs for over 20 MB without ending a PubMed record.")
            parser.close()
    except DefusedXmlException:
        raise InputError(f"{path.name} declares XML entities, which PubMed's files never do.") from None
    except (ParseError, ElementTree.ParseError, OSError, EOFError, LookupError, zlib.error) as error:
        raise InputError(f"{path.name} is not a whole XML file ({error}). Export it again.") from None


def _record(citation: Element) -> dict[str, Any]:
    def texts(*places: str) -> list[str]:
        return [
            " ".join("".join(found.itertext()).split()) for at in places for found in citation.findall(at)
        ]

    return {
        "id": texts("PMID")[0],
        "title": " ".join(texts("Article/ArticleTitle", "ArticleTitle") or texts("Book/BookTitle")),
        "abstract": " ".join(texts("Article/Abstract/AbstractText", "Abstract/AbstractText")),
        "journal": " ".join(texts("Article/Journal/Title")),
        "year": " ".join(texts("Article/Journal/JournalIssue/PubDate/*", "Book/PubDate/Year")),
        "headings": "; ".join(texts("MeshHeadingList/MeshHeading/DescriptorName")),
    }
