"""Everything that a chapter's results depend on: its code cells, the library that they reach, its data."""

import ast
import importlib.util
import os
import platform
import py_compile
import sys
from collections.abc import Iterable
from contextlib import suppress
from functools import cache
from pathlib import Path

from restudy.catalog.chapters import Chapter, code_cells, has_tag
from restudy.catalog.datasets import dataset_file
from restudy.catalog.hashes import digest, files_below, hash_path
from restudy.catalog.places import PACKAGE, ROOT


class Snapshot:
    """The content of some files and folders at one moment."""

    def __init__(self, paths: Iterable[Path]) -> None:
        self._paths = list(paths)
        self._stamps = self._stamp()
        self.hashes = [hash_path(path) if path.exists() else "" for path in self._paths]

    def is_current(self) -> bool:
        """Tell whether nothing was touched since. A run that overlapped an edit must not be kept."""
        with suppress(OSError):
            return self._stamp() == self._stamps
        return False

    def _stamp(self) -> list[tuple[Path, int, int, int]]:
        files = [file for path in self._paths for file in (files_below(path) if path.is_dir() else [path])]
        stats = {file: file.stat() for file in files if file.exists()}
        return [(file, stat.st_size, stat.st_mtime_ns, stat.st_ctime_ns) for file, stat in stats.items()]


class ChapterCode:
    """A chapter's code, found by following its import statements, those inside functions too."""

    def __init__(self, chapter: Chapter) -> None:
        cells = code_cells(chapter.notebook())
        sources = [cell["source"] for cell in cells]
        imports = {name for source in sources for name in _imports(source)} | {"restudy"}
        self.modules = _reach(imports)
        book_files = [
            chapter.paper_file,
            chapter.tables_folder,
            chapter.recorded_file("embedded").parent,
            *map(dataset_file, chapter.paper.datasets),
        ]
        runner = [PACKAGE / "engine" / f"{name}.py" for name in ("execute", "forkserver", "kernels", "warm")]
        self.snapshot = Snapshot([*self.modules, *book_files, *runner])
        self.digest = digest(
            [
                sources,
                [has_tag(cell, "parameters") for cell in cells],
                [file.relative_to(PACKAGE).as_posix() for file in self.modules],
                [file.relative_to(ROOT).as_posix() for file in book_files],
                self.snapshot.hashes,
            ]
        )
        # numba's own cache does not notice a change in a file that a compiled function calls into.
        compiled = {_module_name(file) for file in self.modules if "numba" in _file_imports(file)}
        self.compiled_digest = digest([hash_path(file) for file in _reach(compiled)])
        everything = imports.union(*map(_file_imports, self.modules))
        self.packages = {name for name in everything if name.partition(".")[0] != "restudy"}

    def pin_bytecode(self) -> None:
        """Have Python check bytecode by content. By default it misses an edit of equal size and time."""
        for file in self.modules:
            bytecode = Path(importlib.util.cache_from_source(str(file)))
            with suppress(OSError):
                if not bytecode.exists() or bytecode.read_bytes()[4:5] != b"\x03":  # the flags of PEP 552
                    mode = py_compile.PycInvalidationMode.CHECKED_HASH
                    py_compile.compile(str(file), invalidation_mode=mode, quiet=2)


@cache
def environment_digest() -> str:
    """Hash the interpreter and the name and version of every installed package."""
    installed = [
        name
        for folder in sys.path
        if Path(folder).is_dir()
        for name in os.listdir(folder or ".")  # noqa: PTH208 - only names are needed, and there are many
        if name.endswith((".dist-info", ".egg-info"))
    ]
    return digest([sys.version, platform.machine(), sorted(set(installed))])


def _reach(names: Iterable[str]) -> list[Path]:
    found: set[Path] = set()
    pending = set(names)
    while pending:
        parts = pending.pop().split(".")
        if parts[0] != "restudy":
            continue
        # Importing a module runs the __init__ of each package above it.
        for depth in range(1, len(parts) + 1):
            stem = PACKAGE.joinpath(*parts[1:depth])
            for file in (stem / "__init__.py", stem.with_suffix(".py")):
                if file not in found and file.is_file():
                    found.add(file)
                    pending |= _file_imports(file)
    return sorted(found)


def _module_name(file: Path) -> str:
    return ".".join(file.relative_to(PACKAGE.parent).with_suffix("").parts)


def _file_imports(file: Path) -> frozenset[str]:
    return _imports(file.read_text(encoding="utf-8"), _module_name(file).rpartition(".")[0])


@cache
def _imports(source: str, package: str = "") -> frozenset[str]:
    """Name what a source imports. ``from a import b`` gives ``a`` and ``a.b``, since b may be a module."""
    try:
        tree = ast.parse(source)
    except SyntaxError:  # a cell with magics; one that is really broken fails when it is run
        from IPython.core.inputtransformer2 import TransformerManager

        plain = TransformerManager().transform_cell(source)
        return _imports(plain, package) if plain != source else frozenset()
    names = set()
    for node in _statements(tree):
        if isinstance(node, ast.Import):
            names |= {alias.name for alias in node.names}
        elif isinstance(node, ast.ImportFrom):
            module = importlib.util.resolve_name("." * node.level + (node.module or ""), package)
            names |= {module, *(f"{module}.{alias.name}" for alias in node.names)}
    return frozenset(names)


def _statements(node: ast.AST) -> Iterable[ast.AST]:
    """Walk a tree without entering expressions, which are most of it and cannot import."""
    for child in ast.iter_child_nodes(node):
        if not isinstance(child, ast.expr):
            yield child
            yield from _statements(child)
