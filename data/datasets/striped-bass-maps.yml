title: Cognitive maps of the striped bass fishery, drawn by 31 stakeholders
credit: P. Aminpour, S. Gray, A. Singer, S. Scyphers, A. Jetter, R. Jordan, R. Murphy and J. Grabowski, The diversity
  bonus in pooling local knowledge about complex problems, PNAS 2021
licence: none stated
url: https://raw.githubusercontent.com/payamaminpour/Diversity_bonus_in_pooling_LK/ca835d8b2dd4fbc4ba99a4aed90f0b150228a646
files:
  All_Participants.xlsx: 111c5ed192542236597fba751230bc946d2866c6e9c9a8e8378a137e7479b3b5
