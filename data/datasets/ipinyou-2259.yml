title: iPinYou real-time bidding impressions, campaign 2259 (20,000 rows)
credit: iPinYou 2013 contest; Zhang et al. 2014; sample by Wang, Ren, Zhang, Wang and Yu, ECML 2016
licence: none stated in this copy; iPinYou released the logs for research
url: https://raw.githubusercontent.com/zeromike/bid-lands/cc6e9b570c47df94407a77450de8a82fc4649804
files:
  make-ipinyou-data/2259/test.yzx.demo.txt: 58edd9a2f8fdac4a1a4da26dc04856731027f316fc3d70be23728989f5c1d451
