title: One MEDLINE 2016 distribution file
credit: NLM
licence: MIT (repository); records courtesy of the U.S. National Library of Medicine
url: https://raw.githubusercontent.com/titipata/pubmed_parser/902049686203d941df4a377620ec32ddc7049bfa
files:
  data/medline16n0902.xml.gz: 23040f3c46ac2ce2b49f3a65d3b874dec8334f398d3b89cc1a84edd60c051598
