title: CLINC150 intents with out-of-scope questions
credit: Larson et al., An Evaluation Dataset for Intent Classification and Out-of-Scope Prediction, EMNLP 2019
licence: CC BY 3.0
url: https://raw.githubusercontent.com/clinc/oos-eval/828f8093932c8fe6ca7936c3d2e52903b1c523de
files:
  data/data_full.json: 36923c3705a59e08fe9c3883d8bc2dd966ef93e22cb78ac41171782a698d56e0
  data/domains.json: b947b579d3b8e74b06f93b01083d8efaff2888b43a3e362533bd88a6e1211b3a
