"""An index of C and C++ code that is kept up to date cheaply, after Fekete and Cserép.

>>> import pathlib, tempfile
>>> tree = pathlib.Path(tempfile.mkdtemp())
>>> _ = (tree / "a.h").write_text("int area();"), (tree / "b.c").write_text('#include "a.h"')
>>> index = CodeIndex(":memory:")
>>> _ = index.update(tree), (tree / "a.h").write_text("long area();")
>>> index.update(tree)
{'a.h': 'modified', 'b.c': 'includes a change'}
"""

from restudy.methods.software.code_index.graph import dependents, reach
from restudy.methods.software.code_index.index import CodeIndex
from restudy.methods.software.code_index.simulator import simulate_tree, write_example
from restudy.methods.software.code_index.sources import Command, read_commands

__all__ = ["CodeIndex", "Command", "dependents", "reach", "read_commands", "simulate_tree", "write_example"]
