title: Weighted-tardiness scheduling benchmarks
credit: 'OR-Library (Beasley; Crauwels, Potts, Van Wassenhove 1998); instances with set-ups: Cicirello 2003'
licence: MIT
url: https://raw.githubusercontent.com/cicirello/scheduling-benchmarks/e7b6158e4689d80535ae438bf7b8a38d93c07f58
files:
  LICENSE: 4933e009f6a018293bae897111d6049e7873485c909aeb2d82369a78cb30cc11
  wt/README.txt: 03b3dbeb811041eee0ed5e50d990d300af4f238e5ac6413afbe12543f5a793f1
  wt/wt40.txt: 5dd427983a38dc76a0ce585e66c33d682010d3ec19c498a917cb7583544c8128
  wt/wtopt40.txt: 666da14a606fc9c1efaff15f60632d815ae3cfc1a149a1e8428e75c003e6e8bf
  wtsds/wt_sds_1.instance: c588e4efaa8995f49499608713b2607452a38c7b7afd2ecbbdde5aeb3de5412f
  wtsds/wt_sds_41.instance: ac57b42f4e2122ab593d356a6fd3d489d74b549bec0d113b0f0e4531ecbbb3aa
  wtsds/wt_sds_81.instance: ae7264ce866aa3864062199980497dcb5bcad81789ff4ac60b70c89b417bf452
