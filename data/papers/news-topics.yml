job: Learn news topics in one language, and assign them in another
citations:
  - title: Cross-lingual categorization of news articles
    authors: [Blaž Novak]
    venue: Information Society 2018, p. 165
evidence: {embedded: simulated, public: real}
datasets: [sib200-topics, masakha-news, iptc-topics]

inputs:
  articles: >-
    A CSV, TSV or Excel table, or JSON lines, with `text` and `topics` (parted by semicolons). Optional: `title`,
    `id`, `language`, `story` (the same for translations) and `concepts` (like `Q2736:0.9; Q142:0.4`). An article
    without topics is given some.
  taxonomy: A table of `topic` and `parent`, or IPTC's Media Topics with their columns of levels. It is optional.
  parallel: Translations to learn a shared space from, with a column for each language. It is optional.
  lexicon: A table of `word` and `concept`, in all your languages. It is optional.
  apply_to: Articles to label, in any language. If they have topics, they are scored too.
  model: The `model.json` of an earlier run, in place of training.
example: restudy.methods.language.news:write_example
usage:
  - job: Learn from English articles, with a taxonomy and translations
    parameters: {data: "{example}/articles.csv", taxonomy: "{example}/taxonomy.csv", parallel: "{example}/parallel.csv"}
  - job: Label French articles with the model that the first command saved
    parameters: {model: runs/news-topics-1/model.json, apply_to: "{example}/french.csv"}

claims:
  - id: N1
    statement: In one language, on the shared space, both linear models have a higher AUC than the forest
    where: Table 1
    kind: ordering
    paper: 0.94 to 0.96 against 0.71 to 0.75
  - id: N2
    statement: In one language, on weighted concepts, both linear models have a higher AUC than the forest
    <<: &concepts
      kind: ordering
      untested: We found no public articles with concept annotations, so it runs only on the simulated desk.
    where: Table 1
  - id: N3
    statement: In one language, concepts and the shared space together have a higher AUC than concepts alone
    <<: *concepts
    where: Table 1
  - id: N4
    statement: In one language, on the shared space, logistic regression has a higher F1 than the SVM
    where: Table 2
    kind: ordering
    paper: 0.30 and 0.25 against 0.20 and 0.18
  - id: N5
    statement: In one language, on weighted concepts, logistic regression has a higher F1 than the SVM
    <<: *concepts
    where: Table 2
  - id: N6
    statement: In one language, concepts and the shared space together have a higher F1 than concepts alone
    <<: *concepts
    where: Table 2
  - id: N7
    statement: Across languages the shared space is no better than chance, which we take as an AUC below 0.55
    where: Table 3
    kind: ordering
    paper: 0.50 to 0.51
  - id: N8
    statement: Across languages, on concept counts, the SVM has a higher AUC than logistic regression
    <<: *concepts
    where: Table 3
  - id: N9
    statement: Across languages, weighted concepts have a higher AUC than concept counts
    <<: *concepts
    where: Table 3
  - id: N10
    statement: Across languages, adding the shared space to the concepts lowers the AUC
    <<: *concepts
    where: Table 3
  - id: N11
    statement: Across languages, on concept counts, logistic regression has a higher F1 than the SVM
    <<: *concepts
    where: Table 4
  - id: N12
    statement: Across languages, weighted concepts have a higher F1 than concept counts
    <<: *concepts
    where: Table 4
  - id: N13
    statement: Without class weights and a fitted threshold, logistic regression on the shared space has a lower F1
    where: Section 2
    kind: ordering
    paper: useless but for the largest topics

errata:
  - >-
    A space built to be shared by languages scores 0.50 across them in Table 3, which is pure chance. The author
    notes that this needs investigating. It points to a fault in that run, and not in the idea.
  - >-
    Only logistic regression is given a fitted threshold, so its lead in F1 over the SVM is no fair comparison. We fit
    both on inner folds.
  - >-
    Weighting the concepts is said to raise F1 for all models in Table 4, but the SVM goes from 0.30 to 0.29 and stays at 0.26.
  - Section 3 chooses the SVM for the final application, and the conclusion chooses logistic regression.
  - >-
    The paper does not say which of its four forests is tabulated. We use the first, of ten unlimited trees. Our
    shared space is learnt from runs of letters, our SVM is solved on the dual, and we scale every row to length one.
