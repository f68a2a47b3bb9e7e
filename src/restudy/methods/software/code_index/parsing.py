"""What one file declares, calls and includes, read without a compiler and so without its macros."""

import codecs
import re
from functools import cache
from typing import Any, NamedTuple

import tree_sitter
import tree_sitter_cpp

#: Stands for an include whose name comes from a macro.
COMPUTED = "?"
MAX_PARSED_BYTES = 20_000_000
_INCLUDE = re.compile(
    rb"^[ \t]*(?:/\*.*\*/[ \t]*)?#[ \t]*(?:include_next|include|import)\b[ \t]*([\"<][^\">\n]+)?", re.M
)
_NAME = "[(identifier) (field_identifier) (qualified_identifier)]"
_QUERY = f"""
(function_declarator declarator: {_NAME} @function)
(class_specifier name: (type_identifier) @type body: (_))
(struct_specifier name: (type_identifier) @type body: (_))
(union_specifier name: (type_identifier) @type body: (_))
(enum_specifier name: (type_identifier) @type body: (_))
(type_definition declarator: (type_identifier) @type)
(alias_declaration name: (type_identifier) @type)
(preproc_def name: (identifier) @macro)
(preproc_function_def name: (identifier) @macro)
(call_expression function: {_NAME} @call)
(call_expression function: (field_expression field: (field_identifier) @call))
"""


class Parsed(NamedTuple):
    """Includes as ``"name`` or ``<name``; and rows of name, kind and line, where a kind may be ``call``."""

    includes: set[str]
    names: list[tuple[str, str, int]]


def parse(source: bytes) -> Parsed:
    """Read a file in any state. Every branch of an ``#if`` counts, and of a huge file only the includes."""
    if source.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        source = source.decode("utf-16", "replace").encode()
    source = source.removeprefix(codecs.BOM_UTF8)
    joined = re.sub(rb"\\\r?\n", b"", source)
    includes = {spelt.decode(errors="replace") or COMPUTED for spelt in _INCLUDE.findall(joined)}
    parser, query = _tools()
    captures = tree_sitter.QueryCursor(query).captures(
        parser.parse(source * (len(source) <= MAX_PARSED_BYTES)).root_node
    )
    names = {
        (
            source[node.start_byte : node.end_byte].rpartition(b"::")[2].decode(errors="replace"),
            kind,
            node.start_point[0] + 1,
        )
        for kind, nodes in captures.items()
        for node in nodes
    }
    return Parsed(includes, sorted(names))


@cache
def _tools() -> tuple[Any, Any]:
    language = tree_sitter.Language(tree_sitter_cpp.language())
    return tree_sitter.Parser(language), tree_sitter.Query(language, _QUERY)
