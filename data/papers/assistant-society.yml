job: Answer questions from many FAQ tables at once, or admit that none has the answer
citations:
  - title: The Summoner – “Izbirčnež”
    authors: [Aljaž Glavač, Jernej Zupančič, Matjaž Gams]
    venue: Information Society 2018, p. 402
  - title: EMZ in EkoSMART-asistent
    english: EMZ (electronic and mobile health) and the EkoSMART assistant
    authors: [Mateja Drnovšek, Matjaž Gams]
    venue: Information Society 2018, p. 385
  - title: Pregled asistentov IJS E9
    english: An overview of the assistants of the Jožef Stefan Institute's department E9
    authors: [Mateja Drnovšek, Matjaž Gams, Aleš Tavčar, Gregor Grasselli]
    venue: Information Society 2018, p. 389
  - title: Napredni pogovorni svetovalci
    english: Advanced conversational advisers
    authors: [Aleš Tavčar, Matjaž Gams]
    venue: Information Society 2018, p. 427
  - title: Prenos projekta “Asistent IJS” na Python 3.6
    english: Porting the “Asistent IJS” project to Python 3.6
    authors: [Jakob Valič]
    venue: Information Society 2018, p. 435
evidence: {embedded: simulated, public: real}
datasets: [clinc150, banking77, slovene-ssj, synthea-fhir]
caution: The health advisers are research code, not a medical device, and they do not verify who is asking.

inputs:
  faq: >-
    A CSV or Excel table, or JSON records, with `question` and `answer`, and if you like `assistant`, `title` and
    `link`. In a folder of tables, each file is an assistant. Several rows may share an answer.
  apply_to: >-
    A table of `question`s to answer. Those with a right `answer` make a benchmark, in which `oos` marks a question
    that should be declined.
example: restudy.methods.language.assistants:write_example
usage:
  - job: Answer a table of questions, and score the answers
    parameters: {data: "{example}/faq.csv", apply_to: "{example}/questions.csv", language: sl}
  - job: Ask one question
    parameters: {data: "{example}/faq.csv", question: "Koliko stane vrtec v Lipovniku?", language: sl}

claims:
  - id: A1
    statement: Asking all assistants and counting shared words gets 93 of 100 questions right
    where: The Summoner, Section 3
    kind: value
    paper: 0.93
    tolerance: 0.05
    tolerance_reason: the sampling error of 100 questions
  - id: A2
    statement: None of five other measures of likeness is better than shared words by as much as one question in 100
    where: The Summoner, Table 2
    kind: ordering
    cells: {Jaccard: 91 to 93, Sorensen: 92 to 93, Bag: 92 to 93, Overlap: 93 to 93, Overlap by words: 92 to 93}
  - id: A3
    statement: Selecting towns by their titles gets more questions right than asking all
    where: The Summoner, Table 3
    kind: ordering
    cells: {Titles by Jaro: 94 to 93, "Titles by stems, lemmas": 98 to 93, Titles by those and raw: 97 to 93}
  - id: A4
    statement: Asking all assistants takes 201 seconds in turn, and 54 in threads
    where: The Summoner, Table 1
    kind: exact
    paper: [201, 54]
    untested: &remote These are the times of remote services. We count the assistants asked instead.
  - id: A5
    statement: An answer takes 1.1 seconds from one assistant, 6.4 from up to ten, and 54 from all
    where: The Summoner, Table 4
    kind: exact
    paper: [1.1, 6.4, 54]
    untested: *remote

errata:
  - >-
    Nine variants were compared on the same 100 questions. Even if no answer got worse, the step from 93 to 98 right
    has an exact paired p-value of 0.06.
  - >-
    The selection rule does not cover a question that matches no title, or exactly ten. We ask all in the first
    case and those ten in the second. We count a Jaro similarity of 0.9 as a match.
  - The text gives the number of assistants both as 200 and as 220.
  - The final formula includes the raw words, although Table 3 is best without them. We leave them out.
