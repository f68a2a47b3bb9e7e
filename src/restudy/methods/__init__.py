"""The papers' systems, as a plain library with one package per part of the book."""
