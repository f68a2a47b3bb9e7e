job: Find the true relations hidden under "no relation" labels, and train a classifier in spite of them
citations:
  - title: 'The construction of a concept-based Chinese knowledge base with semantic composition capability: H-FND'
    authors: [Wei-Yun Ma]
    venue: Institute of Information Science, Academia Sinica, 2020 brochure, p. 67
evidence: {embedded: simulated, public: paper}
datasets: [semeval2010-task8]

inputs:
  sentences: >-
    A CSV or Excel table or JSON records with `sentence` and `label`, or a `.txt` file in SemEval's layout. Mark
    the entities `<e1>so</e1>` and `<e2>so</e2>`, or name them in `head` and `tail`, or give `head_start`,
    `head_end`, `tail_start` and `tail_end` in characters. `NA`, `Other`, `none` and `no_relation` mean no
    relation. A row without a label is given one.
  checked: Sentences whose labels you trust, in the same forms. Every way of cleaning is scored on them.
  apply_to: More sentences to label, in the same forms.
  model: The `model.json` of an earlier run, in place of training.
example: restudy.methods.language.false_negatives:write_example
usage:
  - job: Review the NA rows, train a classifier, and score it on checked sentences
    parameters: {data: "{example}/sentences.csv", checked: "{example}/checked.csv"}
  - job: Label new sentences with the model that the first command saved
    parameters: {model: runs/missing-relation-labels-1/model.json, apply_to: "{example}/new.csv"}

claims:
  - id: H1
    statement: False negatives in the training data harm a classifier
    where: p. 67
    kind: ordering
    settings: {planted: 0.5}
  - id: H2
    statement: With half of the relations hidden, H-FND keeps a high F1, which we take as nine tenths of the F1 with clean labels
    where: p. 67
    kind: range
    paper: [0.9, null]
    settings: {planted: 0.5}
  - id: H3
    statement: With half of the relations hidden, H-FND gives most of them their right label back
    where: pp. 63 and 67
    kind: range
    paper: [0.5, null]
    seed_sensitive: true
    settings: {planted: 0.5}

errata:
  - >-
    The brochure gives no F1, encoder, reward or baseline. Our classifier and policy are linear models over
    words, not neural networks, so this tests the idea and not the authors' system.
  - >-
    On SemEval, a high F1 under false negatives does not show that they were told apart from true ones. Few of
    its test sentences have no relation, so a classifier that never says "no relation" scores well too.
  - >-
    The planted errors are random. The gaps of a real knowledge base gather around little-known entities, and
    may be harder to find.
