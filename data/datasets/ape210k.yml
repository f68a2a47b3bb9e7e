title: Ape210K Chinese word problems (5,000-problem part)
credit: Zhao et al. 2020, Ape210K, Yuanfudao
licence: MIT by its README; a third-party copy with no licence file
url: https://raw.githubusercontent.com/Chenny0808/ape210k/52c52ebb517fdcd3dc69e908cc45f8bb0a121094
files:
  data/valid.ape.json: 4dd04177b44ba930d4a318934fe8c0de9fb2c510825a27dd2129280c1a2a5df1
