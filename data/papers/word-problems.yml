job: Solve arithmetic word problems, explain each step, and say when a fact is missing
citations:
  - title: 'Intelligent conversational robot for learning assistance with natural language understanding: primary school mathematical word problems (MWP)'
    authors: [Wen-Lian Hsu, Wei-Yun Ma, Ching-Ching Lu, Yung-Chun Chang]
    venue: Institute of Information Science, Academia Sinica, 2020 brochure, p. 60
evidence: {embedded: simulated, public: real}
datasets: [asdiv, ape210k]

inputs:
  problems: >-
    A CSV or Excel table or JSON records with `text`, and if you have them `question`, `answer`, `formula`
    (such as `(16+14)/5`) and `type`; or a `.txt` file with a problem in each line or paragraph. The files of
    ASDiv and Ape210K work as they are. Rows with a formula are learnt from, and rows without an answer are solved.
  scripts: A text file of your own scripts, which are tried before the built-in ones.
  apply_to: More problems to solve, in the same forms.
  model: The `model.json` of an earlier run, in place of training.
example: restudy.methods.language.word_problems:write_example
usage:
  - job: Learn from solved problems and your own script, and test on a fifth of the problems
    parameters: {data: "{example}/problems.csv", scripts: "{example}/scripts.txt"}
  - job: Solve new problems with the model that the first command saved
    parameters: {model: runs/word-problems-1/model.json, apply_to: "{example}/new.txt"}

claims:
  - id: Q1
    statement: In the sticker problem, $20 buys four stickers, so the two children have six (the six is our arithmetic)
    where: p. 60
    kind: exact
    cells: {English: ["4", "6"], Chinese: ["4", "6"]}
  - id: Q2
    statement: If ten kilos cost 300, one costs 30; so 400 buys 40/3 kilos and 8 kilos cost 240 (these two are our arithmetic)
    where: p. 60
    kind: exact
    cells: {English: ["30", "40/3", "30", "240"], Chinese: ["30", "40/3", "30", "240"]}
  - id: Q3
    statement: A problem that lacks a fact is declined and the fact is named, tried on the sticker problem without its price
    where: p. 56
    kind: exact
    cells: {English: true, Chinese: true}
  - id: Q4
    statement: Scripts carry over to similar problems, so that reusing them solves more than the written scripts alone
    where: p. 60
    kind: ordering
  - id: Q5
    statement: People who are not programmers can write and mend scripts
    where: p. 60
    kind: ordering
    untested: It needs a study with such people.

errata:
  - >-
    The brochure gives no script language, no patterns, no rule of similarity and no accuracy. This is a rebuild
    of its idea. Our scripts were written with its examples in view, so solving those shows only that the idea
    can be made to work.
  - >-
    The brochure builds its facts from a parse tree. We use word lists and patterns, for English and for a few
    forms of Chinese sentence. In other languages only reused scripts apply, with numbers written as digits.
