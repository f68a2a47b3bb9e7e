title: WebNLG sentences with relation triples (relation-extraction version)
credit: Gardent et al. 2017 (WebNLG); converted by Zeng et al. 2018 and Yu et al. 2020
licence: CC BY-NC-SA 4.0 upstream, not verified; this copy states none
url: https://raw.githubusercontent.com/yubowen-ph/JointER/69f5eb04a8457ac300081079e6edf9ff8efe61e8
files:
  dataset/WebNLG/data/train.json: 4f5ce8e7da12ce3e4902058641c7c136479ac40adfaa3db4db35376575589025
  dataset/WebNLG/data/test.json: b95ae56210e5dc311fb2d195df671a5a0d39f714d89b5c05363fae8933c488a8
