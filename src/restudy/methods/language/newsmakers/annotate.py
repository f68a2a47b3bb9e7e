"""Names and key words of plain texts, for when no annotations come with them."""

import re
from collections import Counter
from collections.abc import Sequence

from restudy.toolkit.progress import progress
from restudy.toolkit.text import STOP_WORDS, TextFeatures, best_columns, load_pretrained, words

MOST_NAMES, MOST_CONCEPTS = 30, 15
_WORD = re.compile(r"\w+(?:[-.&]\w+)*|[^\w ]")
_CALENDAR = """monday tuesday wednesday thursday friday saturday sunday january february march april may june
july august september october november december"""
_TITLES = "mr mrs ms dr president minister prime senator governor"
_NOT_NAMES = STOP_WORDS | {*_CALENDAR.split(), *_TITLES.split()}


def capitalised_names(text: str) -> list[str]:
    """List the runs of capitalised words. A lone word that opens a sentence must also occur inside one.

    >>> capitalised_names("Today the Bank of Slovenia met UNESCO. UNESCO agreed.")
    ['Bank of Slovenia', 'UNESCO', 'UNESCO']
    """
    tokens = [".", *_WORD.findall(text), ".", "."]
    capital = [
        token[0].isupper() and (token.lower() not in _NOT_NAMES or token in ("US", "WHO")) for token in tokens
    ]
    runs: list[tuple[str, bool]] = []
    start = 0
    for at, token in enumerate(tokens[:-1]):
        if capital[at] or (start and token == "of" and capital[at + 1]):
            start = start or at
        elif start:
            runs.append((" ".join(tokens[start:at]), at - start > 1 or tokens[start - 1] not in '.!?:"“\n'))
            start = 0
    sure = {name for name, is_sure in runs if is_sure and len(name) > 1}
    return [name for name, _ in runs if name in sure]


def tagged_names(text: str, model_name: str) -> list[str]:
    """List the people and organisations that a pretrained tagger finds in the first 512 tokens."""
    tokenizer, model = load_pretrained(model_name, "AutoModelForTokenClassification")
    batch = tokenizer(text[:10_000], truncation=True, max_length=512, return_tensors="pt")
    best = model.requires_grad_(False)(**batch).logits[0].argmax(dim=-1).tolist()
    tags: dict[int, str] = {}
    for word, label in zip(batch.word_ids(), best, strict=True):
        if word is not None:
            tags.setdefault(word, model.config.id2label[label])
    spans: list[list[int]] = []
    for word, tag in tags.items():
        if tag.endswith(("PER", "ORG")):
            start, end = batch.word_to_chars(word)
            if tag.startswith("I") and tags.get(word - 1, "")[1:] == tag[1:]:
                spans[-1][1] = end
            else:
                spans.append([start, end])
    return [text[start:end] for start, end in spans]


def annotate(texts: Sequence[str], pretrained: str = "") -> list[tuple[dict[str, float], dict[str, float]]]:
    """Score each text's names by their mentions, and its other words by tf-idf.

    A lone word counts for the longer name that ends with it, as a surname does.
    """
    entities, rests = [], []
    for text in progress(texts, label="Finding names", unit="text"):
        found = tagged_names(text, pretrained) if pretrained else capitalised_names(text)
        full = {name.split()[-1]: name for name in reversed(found) if " " in name and " of " not in name}
        counts = Counter(full.get(name, name) for name in found).most_common(MOST_NAMES)
        entities.append({name: count / counts[0][1] for name, count in counts})
        taken = {*words(" ".join(found)), *_NOT_NAMES, "said"}
        rests.append(
            " ".join(w for w in words(text) if w not in taken and w.isalpha() and len(w.encode()) > 3)
        )
    if not any(rests):
        return [(names, {}) for names in entities]
    features, rows = TextFeatures.fit(rests)
    terms, concepts = features.names, []
    for start, end in zip(rows.indptr, rows.indptr[1:], strict=False):
        best = start + best_columns(rows.data[start:end], MOST_CONCEPTS)
        concepts.append({terms[rows.indices[at]]: float(rows.data[at]) for at in best})
    return list(zip(entities, concepts, strict=True))
