title: English Wikinews articles
credit: Wikinews contributors; collected by Wouter van Atteveldt
licence: CC BY 2.5
url: https://raw.githubusercontent.com/vanatteveldt/wikinews/347254178bf343f3801aac1d03c41cc09c35decb
files:
  data/wikinews_2020.csv: 42f833b55a848b6a9070c3be7e7ab5e55d3150a3e128419130df5b8283a62f4a
