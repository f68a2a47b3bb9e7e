title: 'Berkeley Child Guidance Study: 136 children from birth to 21'
credit: Tuddenham and Snyder, Physical growth of California boys and girls from birth to eighteen years, 1954; transcribed
  and corrected by Tim Cole (sitar 1.5.0)
licence: GPL 2 or later, the licence of the sitar R package
url: https://raw.githubusercontent.com/cran/sitar/a3352e184b9350e68539fe8409d28287ce88b4e7
files:
  data/berkeley.rda: 0e32e47ea1b9076ff4e46cea7d10f7a8b2efe7c369635ef329f0110856ce5d6e
