title: 'MasakhaNEWS: English and French news with topic labels'
credit: Adelani et al. (2023), MasakhaNEWS
licence: AFL-3.0, by its authors' description; the articles are the BBC's
url: https://raw.githubusercontent.com/masakhane-io/masakhane-news/819be052e79e0a600e0ed4a7356594681cb5c4f3
files:
  data/eng/dev.tsv: 0b524e10acf3e6b1ac8d112dda399386d81a8dd084cd361162654be2e23d4b0f
  data/fra/dev.tsv: 12441f12f822a70fb0fa68c855c48d9a19696735d20f13033305aa75f129679a
