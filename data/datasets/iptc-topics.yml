title: IPTC Media Topics taxonomy (October 2023)
credit: IPTC; converted by Taja Kuzman
licence: BSD-2-Clause; IPTC NewsCodes are CC BY 4.0
url: https://raw.githubusercontent.com/TajaKuzman/IPTC-Media-Topic-Classification/c1a538d2929cf4ec4b116a794eab886f85c6aa59
files:
  data/iptc_mapping.json: 3f6ba8e68b79407eaf1c9fa0661467a7417a7fd8db4eed3edafea1bc9cb622bf
