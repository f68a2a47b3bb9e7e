job: Choose the sentences that a voice should record for a speech synthesiser
citations:
  - title: Postopki in priporočila za izgradnjo govorne zbirke za potrebe sinteze slovenskega govora
    english: Procedures and recommendations for building a speech corpus for Slovene speech synthesis
    authors: [Tomaž Šef]
    venue: Information Society 2018, p. 420
evidence: {embedded: simulated, public: real}
datasets: [slovene-ssj]

inputs:
  corpus: >-
    A text file with a sentence on each line, a CoNLL-U file, or a CSV or Excel table with the column `text`;
    or a folder of these, with up to two million sentences. If you have a transcriber, add its output as the
    column `phones`, parted by spaces.
  lexicon: >-
    Optional. A pronouncing dictionary such as CMUdict, with a word and then its phones on each line.
    Sentences with a word that it lacks are set aside.
example: restudy.methods.sound.reading_script:write_example
usage:
  - job: Choose ten minutes of reading
    parameters: {data: "{example}/corpus.txt", minutes: "10"}

claims:
  - id: R1
    statement: The eBralec voice was chosen from a corpus of 7,145,345 sentences
    where: Table 1
    kind: exact
    paper: 7145345
    untested: That corpus is not public.
  - id: R2
    statement: Its script has 4,000 sentences of 46,785 words
    where: Table 1
    kind: exact
    paper: [4000, 46785]
    untested: That script is not public.
  - id: R3
    statement: Its script holds 21,369 of the corpus's 24,702 triphones, or 86.5%
    where: Table 1
    kind: value
    paper: 0.865
    tolerance: 0.0005
    tolerance_reason: the printed counts, rounded
  - id: R4
    statement: About a hundred sentences cover all diphones
    where: Section 3
    kind: value
    paper: 100
    tolerance: 50
    tolerance_reason: a round figure, offered as an expectation
  - id: R5
    statement: A planned script covers more than one drawn by lot
    where: Section 3
    kind: ordering
    cells: {diphones: more, triphones: more, unseen text: more}
  - id: R6
    statement: Fifty hours of speech take 75 visits to the studio, or 150 hours
    where: Section 5
    kind: exact
    paper: [75, 150]
    consistency: true

errata:
  - >-
    The list of wanted units holds every diphone that is possible in theory. Many of those occur in no
    sentence, so no choice can cover them. We measure against those that occur, and list the others.
  - >-
    No weight is given a value. We weigh a unit by its frequency, and let one new diphone outweigh everything
    else. In place of weights on length and kind of sentence we use quotas, which can be checked.
  - >-
    The paper spells out numbers and abbreviations with a transcriber that is not public. Slovene numerals
    inflect, so a simple rule would put wrong words in the script. We set such sentences aside and count them.
