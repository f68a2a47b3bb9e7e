format: jb-book
root: book/index
parts:
- caption: Overview
  chapters:
  - file: book/scoreboard
- caption: Sound
  chapters:
  - glob: notebooks/sound/*
- caption: Vision
  chapters:
  - glob: notebooks/vision/*
- caption: Body signals
  chapters:
  - glob: notebooks/body/*
- caption: Daily activity
  chapters:
  - glob: notebooks/activity/*
- caption: Language
  chapters:
  - glob: notebooks/language/*
- caption: Models and decisions
  chapters:
  - glob: notebooks/models/*
- caption: Games and sport
  chapters:
  - glob: notebooks/games/*
- caption: Markets
  chapters:
  - glob: notebooks/markets/*
- caption: Optimisation
  chapters:
  - glob: notebooks/optimisation/*
- caption: Control
  chapters:
  - glob: notebooks/control/*
- caption: Software
  chapters:
  - glob: notebooks/software/*
- caption: Guide
  chapters:
  - file: book/guide/read
  - file: book/guide/rerun
  - file: book/guide/own-data
  - file: book/guide/sweep
  - file: book/guide/validate
  - file: book/guide/add-a-paper
  - file: book/guide/architecture
  - file: book/guide/speed
- caption: Reference
  chapters:
  - file: book/api
    sections:
    - glob: book/reference/*
  - file: book/execution
  - file: book/bibliography
  - file: book/appendix
