title: City sights and visits reconstructed from Flickr photos
credit: Lim, Chan, Leckie, Karunasekera (IJCAI 2015); Chen, Ong, Xie (CIKM 2016)
licence: none stated; the authors ask for citation
url: https://raw.githubusercontent.com/computationalmedia/tour-cikm16/5f748ed3158c3c63d1f25b50fce1961a04a4091e
files:
  data/poi-Edin.csv: 7a31cbb97008358a72570bffbbf0b3a73a36a16f75f67fac871614215c056d62
  data/poi-Melb.csv: 006795142fb8911047c603f45f6333fb3d9dd16d39504aade508cbd1c34c435a
  data/traj-Edin.csv: 24a1eb38dffd3f28adb37dbd3449f0d2df9073475daa5e228c97d09754cf3180
  data/traj-Melb.csv: bcb2f4a60c7b89d5a537643a48fd6203084f96b97c7e36e70579016fbb91eed0
