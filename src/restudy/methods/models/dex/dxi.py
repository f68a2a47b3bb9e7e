"""Models as DEXi and DEXiWin save them: XML with the suffix ``.dxi``."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field
from graphlib import TopologicalSorter
from typing import Any
from xml.etree.ElementTree import Element, ParseError

import numpy as np
import pandas as pd
from defusedxml.ElementTree import fromstring
from numpy.typing import NDArray

from restudy.errors import InputError
from restudy.methods.models.dex.model import MAX_CELLS, Attribute, Model
from restudy.methods.models.dex.scales import MAX_WORDS, UNDEFINED, Scale, span
from restudy.toolkit.names import fold

MAX_BYTES = 50_000_000
MAX_DEPTH = 100
MAX_ATTRIBUTES = 5000
MAX_CHILDREN = 30
_ORDERS: dict[str, Any] = {"DESC": "descending", "NONE": "none"}
_STORED = ("OPTION", "ALTERNATIVE")


@dataclass(eq=False)
class _Node:
    xml: Element
    name: str
    scale: Scale
    children: list["_Node"] = field(default_factory=list)
    link: "_Node | None" = None

    @property
    def target(self) -> "_Node":
        return self.link.target if self.link else self


def parse_dxi(content: bytes | str, source: str = "The model") -> Model:
    """Read a model from the content of a ``.dxi`` file. ``source`` names it in messages.

    A linked attribute becomes the attribute that it stands for. Other attributes that share a name are
    told apart by a number: ``Cost``, ``Cost (2)``. The limits are 50 MB, 5,000 attributes, 100 levels,
    60 words on a scale and 200,000 cells in a table.
    """
    if len(content) > MAX_BYTES:
        raise InputError(f"{source} is over the limit of {MAX_BYTES // 10**6} MB for a model.")
    try:
        xml = fromstring(content.lstrip(), forbid_dtd=True)
    except (ParseError, ValueError, LookupError) as error:
        raise InputError(f"{source} is not the plain XML of a DEXi model: {error}.") from None
    if xml.tag != "DEXi" or xml.find("ATTRIBUTE/ATTRIBUTE") is None:
        raise InputError(f"{source} is not a DEXi model, or has no attribute with children.")
    try:
        return _model(xml)
    except InputError as error:
        raise InputError(f"{source}: {error}") from None


def _model(xml: Element) -> Model:
    nodes: list[_Node] = []
    tops = [_collect(child, nodes, 1) for child in xml.findall("ATTRIBUTE")]
    if xml.findtext("SETTINGS/LINKING", "").strip().lower() in ("true", "t", "1"):
        _link(nodes)
    nodes = [node for node in nodes if not node.link]
    for node, name in zip(nodes, number_namesakes(node.name for node in nodes), strict=True):
        node.name = name
    names = [e.findtext("NAME") or (e.text or "").strip() for e in xml if e.tag in _STORED]
    attributes, stored = {}, {}
    for node in nodes:
        try:
            attributes[node.name] = _attribute(node)
            stored[node.name] = _stored(node, len(names))
        except ValueError as error:
            raise InputError(f"attribute {node.name!r}: {error}.") from None
    # Inputs go first, in the order of the file.
    order = TopologicalSorter(dict.fromkeys(attributes, ()))
    for name, attribute in attributes.items():
        order.add(name, *attribute.children)
    return Model(
        {name: attributes[name] for name in order.static_order()},
        root=next(top.name for top in tops if top.children),
        stored=pd.DataFrame(stored, index=pd.Index(names, name="alternative")),
    )


def _collect(xml: Element, nodes: list[_Node], depth: int) -> _Node:
    if depth > MAX_DEPTH or len(nodes) >= MAX_ATTRIBUTES:
        raise InputError(f"a model may have at most {MAX_ATTRIBUTES:,} attributes on {MAX_DEPTH} levels.")
    name = xml.findtext("NAME", "").strip() or "Unnamed"
    words = tuple(value.findtext("NAME", "").strip() for value in xml.findall("SCALE/SCALEVALUE"))
    if len(words) > MAX_WORDS:
        raise InputError(f"attribute {name!r} has {len(words)} words on its scale. The limit is {MAX_WORDS}.")
    order = _ORDERS.get(xml.findtext("SCALE/ORDER", "").strip().upper(), "ascending")
    node = _Node(xml, name, Scale(words, order, continuous=xml.find("SCALE/CONTINUOUS") is not None))
    nodes.append(node)
    node.children = [_collect(child, nodes, depth + 1) for child in xml.findall("ATTRIBUTE")]
    return node


def _link(nodes: list[_Node]) -> None:
    """Link as DEXi does: a leaf stands for the one aggregate of its name, or else for the last such leaf."""
    namesakes = defaultdict(list)
    for node in nodes:
        namesakes[node.name].append(node)
    for group in namesakes.values():
        aggregates = [node for node in group if node.children]
        leaves = [node for node in group if not node.children]
        for leaf in leaves:
            target = aggregates[0] if len(aggregates) == 1 else leaves[-1]
            if _alike(leaf.scale, target.scale) and not _depends(target, leaf):
                leaf.link = target


def _alike(first: Scale, second: Scale) -> bool:
    return first.continuous == second.continuous and [*map(fold, first.words)] == [*map(fold, second.words)]


def _depends(node: _Node, leaf: _Node) -> bool:
    seen, waiting = set(), [node]
    while waiting:
        if (node := waiting.pop().target) not in seen:
            seen.add(node)
            waiting += node.children
    return leaf in seen


def number_namesakes(names: Iterable[str]) -> list[str]:
    """Tell equal names apart: the second ``Cost`` becomes ``Cost (2)``."""
    taken: dict[str, str] = {}
    counts: Counter[str] = Counter()
    for name in names:
        unique = name
        while fold(unique) in taken:
            counts[name] += 1
            unique = f"{name} ({counts[name] + 1})"
        taken[fold(unique)] = unique
    return list(taken.values())


def _attribute(node: _Node) -> Attribute:
    children = tuple(child.target.name for child in node.children)
    if not children or not node.scale.words:
        return Attribute(node.name, node.scale, children)
    if node.xml.find("DISCRETIZE/VALUE") is not None:
        return Attribute(node.name, node.scale, children, *_discretisation(node))
    return Attribute(node.name, node.scale, children, _table(node))


def _table(node: _Node) -> NDArray[np.int64] | None:
    shape = [len(child.scale.words) for child in node.children]
    if math.prod(shape) > MAX_CELLS or len(shape) > MAX_CHILDREN:
        raise InputError(f"its table is over the limit of {MAX_CELLS:,} cells or {MAX_CHILDREN} children")
    if (low := node.xml.findtext("FUNCTION/LOW", "").strip()) != "":
        high = node.xml.findtext("FUNCTION/HIGH", "").strip() or low
        if len(high) != len(low):
            raise InputError(f"its table has {len(low)} LOW values and {len(high)} HIGH values")
        cells = [_between(ord(a) - 48, ord(b) - 48, node.scale) for a, b in zip(low, high, strict=True)]
    elif rules := node.xml.findall("TABLE/RULE"):
        cells = [_value(rule.text, node.scale) for rule in rules]
    else:
        return None
    if len(cells) != math.prod(shape):
        sizes = " x ".join(map(str, shape))
        raise InputError(f"its table has {len(cells)} cells, where its children's scales call for {sizes}")
    return np.array(cells, dtype=np.int64).reshape(shape)


def _discretisation(node: _Node) -> tuple[NDArray[np.int64], tuple[float, ...]]:
    cells = [_value(value.text, node.scale) for value in node.xml.findall("DISCRETIZE/VALUE")]
    bounds = []
    for bound in node.xml.findall("DISCRETIZE/BOUND"):
        number = _number(bound.text or "")
        belongs_above = bound.get("Associate", "").lower() == "up"
        bounds.append(number if belongs_above else math.nextafter(number, math.inf))
    one_number = len(node.children) == 1 and node.children[0].scale.continuous
    if not one_number or len(cells) != len(bounds) + 1 or bounds != sorted(bounds):
        raise InputError(
            "to cut a number into words takes one numeric child, and rising bounds between values"
        )
    return np.array(cells, dtype=np.int64), tuple(bounds)


def _stored(node: _Node, count: int) -> NDArray:
    saved = [element for element in node.xml if element.tag in _STORED][:count]
    scale = node.scale
    values = np.full(count, np.nan if scale.continuous else UNDEFINED)
    for place, element in enumerate(saved):
        text = (element.text or "").strip()
        if text.lower().startswith("undef") or not (scale.words or scale.continuous):
            continue
        if scale.continuous:
            values[place] = np.nan if text in ("", "*") else _number(text)
        elif element.tag == "ALTERNATIVE" or text == "*":
            values[place] = _value(text, scale)
        else:  # the older form: a character for each word of the set
            values[place] = sum({_between(ord(c) - 48, ord(c) - 48, scale) for c in text}) or scale.anything
    return values


def _value(text: str | None, scale: Scale) -> int:
    """Read the newer form: ``2``, ``0:1``, ``{0;2}``, or a distribution ``<0.5;0;0.5>`` as its set."""
    text = (text or "").strip()
    if text == "*":
        return scale.anything
    if not text or text.lower().startswith("undef"):
        return UNDEFINED
    if text[0] not in "{<":
        low, _, high = text.partition(":")
        return _between(_number(low), _number(high or low), scale)
    places = [_number(part) for part in text[1:-1].split(";") if part.strip()]
    if text[0] == "<":
        places = [place for place, weight in enumerate(places) if weight > 0]
    return sum({_between(place, place, scale) for place in places})


def _between(low: float, high: float, scale: Scale) -> int:
    if not 0 <= low <= high < len(scale.words) or low % 1 or high % 1:
        value = f"{low:g}" if low == high else f"{low:g}:{high:g}"
        raise InputError(
            f"the value {value} is not on its scale, which runs from 0 to {len(scale.words) - 1}"
        )
    return span(int(low), int(high))


def _number(text: str) -> float:
    try:
        return float(text.replace(",", "."))
    except ValueError:
        raise InputError(f"{text[:30]!r} is not a number") from None
