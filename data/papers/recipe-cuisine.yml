job: Suggest a cuisine for each recipe, and find which fields are worth using
citations:
  - title: A data science approach to the analysis of food recipes
    authors: [Tjaša Heričko, Sašo Karakatič, Vili Podgorelec]
    venue: Information Society 2018, p. 343
evidence: {embedded: simulated, public: real}
datasets: [flavor-network-recipes, public-domain-recipes]

inputs:
  recipes: >-
    A CSV or Excel table, or JSON records, with `ingredients` and `cuisine`, and if you have them `name`,
    `instructions`, `minutes`, `skill`, `calories` and other nutrients. A folder of Markdown recipes with the
    cuisine among their tags works too. A recipe without a cuisine is given one.
  regions: A table of `cuisine` and `region`, to merge cuisines.
  apply_to: More recipes to label, in the same forms.
  model: The `model.json` of an earlier run, in place of training.
example: restudy.methods.language.cuisine:write_example
usage:
  - job: Learn the cuisines, and see what each field is worth
    parameters: {data: "{example}/recipes.csv"}
  - job: Label new recipes with the model that the first command saved
    parameters: {model: runs/recipe-cuisine-1/model.json, apply_to: "{example}/new.csv"}

claims:
  - id: Q1
    statement: The accuracy of naive Bayes on each field of text
    <<: &table3
      where: Table 3
      kind: value
      tolerance: 0.018
      tolerance_reason: the sampling error of about 2,270 test recipes
    cells: {ingredients: 0.7383, name: 0.7273, instructions: 0.7097}
  - id: Q2
    statement: The accuracy from preparation time alone
    <<: *table3
    cells: {Naive Bayes: 0.5529, SVM: 0.5568}
  - id: Q3
    statement: The accuracy from calories alone, and from skill level alone
    <<: *table3
    cells: {calories by Bayes: 0.5568, calories by SVM: 0.5568, skill: 0.5612}
    untested: &lacking No public recipes that we found have nutrition facts or a skill level.
  - id: Q4
    statement: The accuracy from nutrition facts alone
    <<: *table3
    cells: {Naive Bayes: 0.5348, SVM: 0.5700}
    untested: *lacking
  - id: Q5
    statement: Preparation time predicts the cuisine, so an SVM on it beats naming the largest cuisine
    where: Abstract
    seed_sensitive: true
    kind: ordering
  - id: Q6
    statement: Soy, rice and ginger are commoner in East Asian recipes than in the others
    where: Section 5
    kind: ordering
  - id: Q7
    statement: In Table 2, Northern European recipes are the slowest and East Asian ones the quickest
    where: Section 5
    kind: exact
    paper: [Northern European, East Asian]
    consistency: true
  - id: Q8
    statement: Oil and onion are both among the ten commonest ingredient words in most cuisines
    where: Section 5
    kind: ordering
    paper: frequent in all
  - id: Q9
    statement: With naive Bayes, ingredients tell the cuisine better than the name or the instructions do
    seed_sensitive: true
    where: Section 5
    kind: ordering

errata:
  - >-
    Table 3 has no baseline, and three different models in it score exactly 55.68%. That is very likely the share
    of the largest cuisine. If so, time, calories, skill and nutrition show next to no skill.
  - >-
    The F-score equals the accuracy in every row of Table 3. It is therefore the micro average, and adds nothing.
  - >-
    Ingredients lead names by 1.1 points on a single split, on which one standard error is about 0.9 points.
