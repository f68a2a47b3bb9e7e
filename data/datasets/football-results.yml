title: Bundesliga and La Liga results, 2013/14 and 2014/15
credit: DataHub, from football-data.co.uk
licence: PDDL-1.0
url: https://raw.githubusercontent.com/datasets/football-datasets/436a51f15258e7d0c6042c231227202b70a5a0ae
files:
  datasets/bundesliga/season-1314.csv: a7944c2afbd0f330bc294a0b1170366484790d749f6132dc7c6bd20ad2f07269
  datasets/bundesliga/season-1415.csv: 67e51abfc20af984e8b98ecb2f517cd7a8ea463284be44765cbb86cd6656b3e1
  datasets/la-liga/season-1314.csv: d3fcc3cc6afee8b69e65e27f3086f65c9372c59d508332b850458286f948bb28
  datasets/la-liga/season-1415.csv: 8a98790ce91b00e6a190fe039563369065405d7e345b9dd66ff99612ccfe2a11
