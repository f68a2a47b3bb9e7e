format: jb-book
root: book/index
parts:
- caption: Overview
  chapters:
  - file: book/lessons
  - file: book/scoreboard
- caption: Sound
  chapters:
  - file: book/parts/sound
  - glob: notebooks/sound/*
- caption: Vision
  chapters:
  - file: book/parts/vision
  - glob: notebooks/vision/*
- caption: Body signals
  chapters:
  - file: book/parts/body
  - glob: notebooks/body/*
- caption: Daily activity
  chapters:
  - file: book/parts/activity
  - glob: notebooks/activity/*
- caption: Language
  chapters:
  - file: book/parts/language
  - glob: notebooks/language/*
- caption: Models and decisions
  chapters:
  - file: book/parts/models
  - glob: notebooks/models/*
- caption: Games and sport
  chapters:
  - file: book/parts/games
  - glob: notebooks/games/*
- caption: Markets
  chapters:
  - file: book/parts/markets
  - glob: notebooks/markets/*
- caption: Optimisation
  chapters:
  - file: book/parts/optimisation
  - glob: notebooks/optimisation/*
- caption: Control
  chapters:
  - file: book/parts/control
  - glob: notebooks/control/*
- caption: Software
  chapters:
  - file: book/parts/software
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
