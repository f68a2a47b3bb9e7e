title: Coat shopping ratings, self-selected and randomly assigned
credit: Schnabel et al., Recommendations as Treatments, ICML 2016
licence: CC BY-NC 4.0 (non-commercial) at its origin, which we could not verify; this copy is in an MIT-licensed
  repository
url: https://raw.githubusercontent.com/DongHande/AutoDebias/39101ad5a67194ef3828268102cf9b23487cb759
files:
  datasets/coat/README.txt: cda6f0f12aa148f5391561ef95a5f2dd6f7e3838ec17e84fcb615bc11a7ffae0
  datasets/coat/train.ascii: a87bd9e7eaf3b89f976df3f25d4aa5d5d871be8a00b58947df9e6e015559bd37
  datasets/coat/test.ascii: de6714ab105a5e0be8166be7fd313901b29f9a09c3bea307901457d1d71847e6
  datasets/coat/user_item_features/item_features.ascii: edea8217ec5606779b4d3bf819f7591dc63bcd5194d619e8048c2322d07630b1
  datasets/coat/user_item_features/item_features_map.txt: 2675dfaa38b89a9cbb1997f0cfcd46ed7e0e366dc515d12d95508d1f356e5d25
  datasets/coat/user_item_features/user_features.ascii: d8f9531b601c54a7272602f8b21fa6cb4652cbf122e35d8615ea9645ebbf1b1f
  datasets/coat/user_item_features/user_features_map.txt: 3b8c825ad4445d4a46a400629c5fb43c805ff5a7982b2e436b69e7262c8a013a
