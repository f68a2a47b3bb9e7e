job: File short texts under categories, and find the ones that look misfiled
citations:
  - title: Analyzing short text jokes from online sources with machine learning approaches
    authors: [Samo Šimenko, Vili Podgorelec, Sašo Karakatič]
    venue: Information Society 2018, p. 339
evidence: {embedded: simulated, public: real}
datasets: [stupidstuff-jokes]

inputs:
  texts: >-
    A CSV or Excel table, or JSON records, with `text` and `category`; or a folder of `.txt` files with a
    subfolder for each category. Any language will do. A text without a category is given one.
  apply_to: More texts to file, in the same forms.
  model: The `model.json` of an earlier run, in place of training.
example: restudy.methods.language.categories:write_example
usage:
  - job: Learn the categories, map them, and list the texts that look misfiled
    parameters: {data: "{example}/texts.csv"}
  - job: File new texts with the model that the first command saved
    parameters: {model: runs/joke-categories-1/model.json, apply_to: "{example}/new.csv"}

claims:
  - id: J1
    statement: The SVM files 61% of unseen jokes under the right one of 13 categories
    where: Section 3.2
    kind: value
    paper: 0.61
    tolerance: 0.036
    tolerance_reason: the sampling error of about 690 test jokes
    settings: {largest: 13}
  - id: J2
    statement: A guess among 13 categories has an accuracy of 0.08
    where: Section 3.2
    kind: value
    paper: 0.08
    tolerance: 0.005
    tolerance_reason: two decimals are printed
    consistency: true
  - id: J3
    statement: Several wrongly filed jokes would fit the predicted category too
    where: Section 3.2
    kind: ordering
    untested: It is a reader's judgement, of jokes that are not published.
  - id: J4
    statement: Jokes about men and jokes about women are closer than the median pair of categories
    where: Section 3.5
    kind: ordering
    paper: very similar, by eye
    settings: {largest: 13}
  - id: J5
    statement: The two mixed collections are close, and so are youth jokes and school jokes
    where: Sections 3.4 and 3.5
    kind: ordering
    untested: &sites It concerns the paper's own three sites, whose jokes are not published.
  - id: J6
    statement: Three categories stand apart from the rest
    where: Section 3.5
    kind: ordering
    untested: *sites
  - id: J7
    statement: The SVM does better than a default guess, here the largest category
    where: Section 3.2
    kind: ordering

errata:
  - >-
    The baseline of 0.08 is a blind guess among 13 categories. Always naming the largest category does better
    whenever their sizes differ, and the paper does not give the sizes.
  - >-
    The 61% comes from one split, which leaves it uncertain by about 3.6 points either way. The paper does not
    say whether retold jokes were kept on one side of that split.
  - >-
    The tree's category vectors, distance and linkage are not stated. We chose mean tf-idf, the cosine and average
    linkage.
