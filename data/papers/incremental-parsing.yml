job: Index a C or C++ tree, keep the index up to date, and find the headers that cost most to touch
citations:
- title: Incremental parsing of large legacy C/C++ software
  authors: [Anett Fekete, Máté Cserép]
  venue: Information Society 2018, p. 363
evidence: {embedded: real}

inputs:
  code_base: >-
    A folder of C or C++ files. Headers outside it are not followed. Without search paths, an include that is not
    beside its file stands for every file whose path ends that way.
  compile_commands: Optional. The `compile_commands.json` that CMake or Bear writes, for search paths and flags.
  previous: Optional. An earlier run's folder or `index.sqlite`. It is left as it is, and a copy is updated.
example: restudy.methods.software.code_index:write_example
usage:
  - job: Index a tree
    parameters: {data: "{example}/monday"}
  - job: Update that index, and list the files that the edits reach
    parameters: {data: "{example}/tuesday", previous: runs/incremental-parsing-1}

claims:
  - id: I1
    statement: After a change to 1% of Xerces-C++, an update takes 10 s in place of 169
    <<: &timed
      kind: exact
      untested: It times CodeCompass, a full compiler front end, on the authors' own computer.
    where: Table 1
    paper: [10, 169]
  - id: I2
    statement: After a change to 1% of LLVM, an update in one transaction takes 7.5 minutes in place of 346
    <<: *timed
    where: Table 2
    paper: [7.5, 346]
  - id: I3
    statement: In the tables, a transaction for each file is quicker than one for all
    where: Tables 2 and 3
    kind: ordering
    cells: {1%: quicker, 5%: quicker, 10%: quicker}
    consistency: true
  - id: I4
    statement: In Table 3, time is about linear in the files changed, which we take as a correlation of 0.95
    where: Section 3
    kind: range
    paper: [0.95, null]
    consistency: true
  - id: I5
    statement: Walking down from the changed files visits fewer than walking up from all
    where: Theorem 1
    kind: ordering
  - id: I6
    statement: The best gain in the tables is several orders of magnitude, so at least a hundredfold
    where: Section 1
    kind: range
    paper: [100, null]
    consistency: true

errata:
  - >-
    A footnote says that only files which nothing includes were changed. So the walk through the includes, which
    is the paper's main idea, is never timed.
  - >-
    Theorem 1 compares walks that remember nothing from one start to the next. With a set of visited files both
    are linear. The proof also takes the graph to have no cycles, which guarded headers can form.
  - >-
    Three kinds of change are not covered: new compiler flags, a new header that hides another on the search
    path, and the includers of a deleted file. Our index handles all three.
