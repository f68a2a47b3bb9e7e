title: English jokes with category and rating
credit: Taivo Pungas, A dataset of English plaintext jokes (2017); scraped from stupidstuff.org
licence: none stated; offered for research, non-commercial
url: https://raw.githubusercontent.com/taivop/joke-dataset/633965537d15d46adb5ab064806cddc681406d69
files:
  stupidstuff.json: 94953b597143651b3c30513aa0a283e0e0543454dab59d37da485e557902b219
