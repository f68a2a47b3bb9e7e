job: Search PubMed exports by subtopic, and suggest MeSH headings for any text
citations:
  - title: Text mining MEDLINE to support public health
    authors: [João Pita Costa, Luka Stopar, Flavio Fuart, Marko Grobelnik, Raghu Santanam, Chenlu Sun, Paul Carlin, Michaela Black, Jonathan Wallace]
    venue: Information Society 2018, p. 181
evidence: {embedded: simulated, public: real}
datasets: [pubmedqa-mesh, mesh-tree, medline-xml]
caution: This is research code, not a medical device. Its headings are suggestions for a person to check.

inputs:
  records: >-
    PubMed's XML (plain or gzipped) or `.nbib`; or a table or JSON with `title` or `abstract`, and if you have them
    `pmid`, `journal`, `year` and `mesh`, parted by semicolons; or a folder of these. A record without headings is given some.
  tree: The MeSH tree, as the NLM's `mtrees` file or a table of `heading` and `tree number`. It is optional.
  apply_to: More texts to label, as a table with `text` or in any form above.
  model: The `model.json` of an earlier run, in place of training.
example: restudy.methods.language.medline:write_example
usage:
  - job: Search, pull the second subtopic to the top, and learn the headings
    parameters: {data: "{example}/records.xml", tree: "{example}/tree.csv", query: children, subtopic: 2}
  - job: Suggest headings for free text with the model that the first command saved
    parameters: {model: runs/medline-explorer-1/model.json, apply_to: "{example}/notes.csv"}

claims:
  - id: E1
    statement: Wikipedia's opening on childhood obesity, less that phrase, is labelled Overweight and Obesity
    where: Section 3
    kind: exact
    paper: [Overweight, Obesity]
    untested: &index It is one example, from an index of all of MEDLINE that we do not have.
  - id: E2
    statement: Pointing at "primary care" lifts one hit for "childhood obesity" from rank 188 to the top
    where: Section 4
    kind: exact
    paper: [188, 1]
    untested: *index
  - id: E3
    statement: The texts "psoriasis is bad" and "psoriasis is good" become these two vectors
    where: Section 4
    kind: exact
    paper: [[1, 1, 1, 0], [1, 1, 0, 1]]
    consistency: true
  - id: E4
    statement: MeSH has 16 categories, and up to 13 levels if the category counts as one
    where: Section 2.2
    kind: exact
    paper: [16, 13]
  - id: E5
    statement: Moving the pointer onto a subtopic brings more of its hits to the first page
    where: Section 4
    kind: ordering
  - id: E6
    statement: The centroids are promising, which we take to mean more precise than a fixed list of the commonest headings
    where: Section 3
    kind: ordering
    cells: {All headings: promising, Without check tags: promising}
    seed_sensitive: [Without check tags]

errata:
  - The paper measures no accuracy. Its evidence for the classifier and for the pointer is one example each.
  - The worked example of tf-idf shows plain counts. With tf-idf, the two shared words would weigh less than the others.
  - >-
    A subtopic's words are called the most relevant, "not most frequent", in one place and the most frequent in another.
    We show the words in which a subtopic most exceeds the mean of all hits.
  - >-
    The number of clusters, their layout and the ranking formula are not given. We take five clusters of the first 200
    hits, set round a circle, and a Gaussian pull that vanishes in the middle.
