"""Sentences and their triples from JSON, tables and plain text."""

from dataclasses import replace
from itertools import accumulate
from pathlib import Path
from typing import Any

from restudy.errors import InputError
from restudy.methods.language.triples.sentences import MAX_WORDS, Sentence, Triple
from restudy.toolkit.files import read_text
from restudy.toolkit.tables import Column
from restudy.toolkit.text import TEXT, read_json, read_texts
from restudy.toolkit.text.reader import JSON_SUFFIXES

_PARTS = {
    "subject": ("head", "em1Text"),
    "relation": ("predicate", "label"),
    "object": ("tail", "em2Text"),
}
_LISTS = ("spo_details", "triples", "triple_list", "spo_list", "relationMentions")


def read_sentences(path: str | Path) -> list[Sentence]:
    """Read JSON records, a table with a row for each triple, a text file, or a folder of text files.

    A record has ``text`` or ``tokens``, and may have ``heads`` and ``triples``: each a subject, relation and
    object, as a list or by name. A text without triples is unlabelled, and an empty list means no relation.
    A labelled text has at most 150 words.
    """
    path = Path(path)
    if path.suffix.lower() in JSON_SUFFIXES:
        content = read_json(path)
        records = dict(enumerate(content if isinstance(content, list) else [content], 1))
    elif path.suffix.lower() == ".txt":
        records = {
            n: {"text": line} for n, line in enumerate(read_text(path).lstrip("\ufeff").splitlines(), 1)
        }
    else:
        records = _records_of_table(path)
    sentences = []
    for number, record in records.items():
        try:
            sentences.append(_sentence(record))
        except InputError as error:
            raise InputError(f"{path.name}, entry {number}: {error}.") from None
    if not any(sentence.places for sentence in sentences):
        raise InputError(f"{path.name} holds no sentences.")
    return sentences


def _records_of_table(path: Path) -> dict[int, Any]:
    table = read_texts(
        path, [TEXT, *(Column(name, "category", also, False, True) for name, also in _PARTS.items())]
    )
    records: dict[str, tuple[int, dict[str, Any]]] = {}
    for number, row in zip(table.index, table.to_dict("records"), strict=True):
        record = records.setdefault(row["text"], (number, {"text": row["text"]}))[1]
        if any(row.get(part) for part in ("subject", "object")):
            record.setdefault("triples", []).append(row)
    return dict(records.values())


def _is_list_of(value: Any, kind: type) -> bool:
    return isinstance(value, list) and all(isinstance(item, kind) for item in value)


def _sentence(record: Any) -> Sentence:
    record = record if isinstance(record, dict) else {"text": record}
    text, tokens = (
        next((record[key] for key in ("text", "sentence", "sentText") if key in record), None),
        record.get("tokens"),
    )
    if _is_list_of(tokens, str) and all(tokens):
        ends = accumulate(len(token) + 1 for token in tokens)
        sentence = Sentence(
            " ".join(tokens), tuple((end - len(t) - 1, end - 1) for t, end in zip(tokens, ends, strict=True))
        )
    elif isinstance(text, str):
        sentence = Sentence.of(text)
    else:
        raise InputError("it needs a text, or a list of tokens")
    size, heads = len(sentence.places), record.get("heads") or []
    if heads and not (
        _is_list_of(heads, int) and len(heads) == size and 0 <= min(heads) <= max(heads) <= size
    ):
        raise InputError("heads needs the number of each token's parent, from 1, with 0 for the root")
    listed = next((record[key] for key in _LISTS if record.get(key) is not None), None)
    if listed is not None and not isinstance(listed, list):
        raise InputError("its triples must be a list")
    if listed is not None and size > MAX_WORDS:
        raise InputError(f"a labelled text may have at most {MAX_WORDS} words. Split it into sentences")
    triples = None if listed is None else tuple(_triple(sentence, item) for item in listed)
    return replace(
        sentence, text=sentence.text.encode(errors="replace").decode(), triples=triples, heads=tuple(heads)
    )


def _triple(sentence: Sentence, item: Any) -> Triple:
    if isinstance(item, list) and len(item) == 7:
        a, b, _, relation, c, d, _ = item
        if not (
            _is_list_of([a, b, c, d], int) and 0 <= a < b and 0 <= c < d and max(b, d) <= len(sentence.places)
        ):
            raise InputError("a span lies outside the sentence")
        return Triple((a, b), str(relation), (c, d))
    if isinstance(item, dict):
        item = [
            next((item[key] for key in (name, *also) if key in item), "") for name, also in _PARTS.items()
        ]
    if not (isinstance(item, list) and len(item) == 3 and all(part not in ("", None) for part in item)):
        raise InputError("a triple needs a subject, a relation and an object")
    subjects, objects = (sentence.find(str(name)) for name in item[::2])
    if not (subjects and objects):
        raise InputError(f"{str(item[2 if subjects else 0])[:60]!r} is not in the sentence, as whole words")
    # A name that is also part of the other name is looked for outside it.
    pairs = [(a, b) for a in subjects for b in objects]
    subject, target = min(pairs, key=lambda pair: pair[0][0] < pair[1][1] and pair[1][0] < pair[0][1])
    return Triple(subject, str(item[1]).strip(), target)
