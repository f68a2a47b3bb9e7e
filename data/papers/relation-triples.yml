job: Learn to extract (subject, relation, object) facts from sentences, and score them on known and new facts
citations:
  - title: 'The construction of a concept-based Chinese knowledge base with semantic composition capability: GraphRel'
    authors: [Wei-Yun Ma]
    venue: Institute of Information Science, Academia Sinica, 2020 brochure, p. 66
evidence: {embedded: simulated, public: real}
datasets: [webnlg-triples]

inputs:
  sentences: >-
    JSON records or JSON lines with `text` (or `tokens`) and `triples`, a list of `[subject, relation, object]`
    spelt as in the sentence; or a CSV or Excel table with `text`, `subject`, `relation` and `object`, a row for
    each triple. The list may also be named `triple_list` or `spo_list`. A record may give a parse as `heads`.
    A text without triples is read by the trained model, and an empty list means that it has none.
  apply_to: More texts to read, in the same forms, or a `.txt` file with a text in each line.
  model: The `model.json` of an earlier run, in place of training.
example: restudy.methods.language.triples:write_example
usage:
  - job: Train an extractor, and test it on a fifth of the sentences
    parameters: {data: "{example}/sentences.jsonl", epochs: 8}
  - job: Extract triples from new texts with the model that the first command saved
    parameters: {model: runs/relation-triples-1/model.json, apply_to: "{example}/new.txt"}

claims:
  - id: T1
    statement: GraphRel's F1 on WebNLG is 5.8% above that of the best earlier system
    where: p. 66
    kind: exact
    paper: 5.8
    untested: We have neither that system nor the authors' version of the data, their parser or their word vectors.
  - id: T2
    statement: GraphRel's F1 on NYT is 3.2% above that of the best earlier system
    where: p. 66
    kind: exact
    paper: 3.2
    untested: The NYT corpus is not among our public data.
  - id: T3
    statement: The graphs raise recall, here against our own network without them
    where: p. 66
    kind: ordering
    seed_sensitive: true
  - id: T4
    statement: The graphs improve F1 on sentences with several triples, here against our own network without them
    where: p. 66
    kind: ordering
    seed_sensitive: true
  - id: T5
    statement: The second phase improves F1
    where: p. 66
    kind: ordering
    seed_sensitive: true

errata:
  - >-
    The brochure gives gains on WebNLG without saying how many of its test facts also occur in training. Most do,
    so a score on it measures memory more than reading.
  - >-
    One tag for each word cannot mark a name inside a name, and one choice for each pair of words cannot give a
    pair two relations. A few of WebNLG's triples are therefore out of this design's reach.
  - >-
    Ours is a small version. It learns its word vectors from scratch, and sees each word's shape and ending in
    place of its part of speech. It links words up to two apart where no parse is given. And it pairs only the
    words likeliest to end a name, not all words. So it tests the idea, and not the authors' system.
