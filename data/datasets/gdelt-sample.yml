title: 1,000 news articles of 2019 with persons and organisations (GDELT)
credit: The GDELT Project; sampled by SmartDataLake
licence: Apache-2.0 for the sample; GDELT's own terms are not verified
url: https://raw.githubusercontent.com/smartdatalake/simsearch/30aa8af879d75bdff086085ca8992aad23b2f0d1
files:
  data/gdelt/sample.csv: 443942be82b8aca23873bfd38908a011c6b160a5d8b3c7a704a3f4defd9f3ce3
