title: restudy
author: The restudy developers
copyright: "2027"
exclude_patterns: [".*", _build, dist, runs, src, tests, data, benchmarks, "*.md"]

# The extension below runs the chapters, through papermill and an exact cache.
execute:
  execute_notebooks: "off"

bibtex_bibfiles: [book/references.bib]

# With an address here, or in RESTUDY_REPOSITORY, each page gets launch and source buttons.
repository:
  url: ""
  branch: main

# The book is HTML only, and this extension would have every rebuild reload every page.
latex:
  use_jupyterbook_latex: false

parse:
  myst_enable_extensions: [colon_fence, deflist, dollarmath]

sphinx:
  extra_extensions:
    - restudy.publish.extension
    - sphinx.ext.napoleon
  config:
    language: en
    numfig: false
    bibtex_reference_style: author_year
    myst_heading_anchors: 2
    autodoc_member_order: bysource
    autodoc_typehints: description
    autodoc_typehints_description_target: documented
    napoleon_use_ivar: true
    toc_object_entries: false
