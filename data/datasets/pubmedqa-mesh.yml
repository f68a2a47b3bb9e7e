title: 1,000 PubMed abstracts with MeSH headings (PubMedQA, labelled part)
credit: Jin, Dhingra, Liu, Cohen, Lu (2019), PubMedQA, EMNLP; headings by NLM indexers
licence: MIT (repository); abstracts come from PubMed
url: https://raw.githubusercontent.com/pubmedqa/pubmedqa/1cbae8e92f72f20c8d3747cbb3bf5bc53554d997
files:
  data/ori_pqal.json: 8b3276be8942ebbd77f3ddcda12c1749bf0e490045a736fd8438ee40cf37a41d
