title: League results with bookmakers' odds
credit: Joseph Buchdahl, football-data.co.uk, in a mirror kept by Joe Kampschmidt
licence: MIT for the mirror; the original site's terms are not verified
url: https://raw.githubusercontent.com/jokecamp/FootballData/53a64a101e064879bade9458bdaf7a76662a7523
files:
  football-data.co.uk/england/2011-2012/Premier.csv: 47777deb062a282a16211871fc6a1f911d6dc5db8cf85946792ad0954e02830f
  football-data.co.uk/england/2012-2013/Premier.csv: 2d45101378e8569917c1abfde0f3291c568383face1ba94515f3c44f36334d72
  football-data.co.uk/england/2013-2014/Premier.csv: 0adc5dac7d4b5985c7b5bde647e4632d1a049a4970d57bc4009d92e733ec5eaa
  football-data.co.uk/england/2014-2015/Premier.csv: a6ea6712640b59c0b18ac2460eebd691fd5c28af2352814129a054c1ebf5e3ee
  football-data.co.uk/germany/D1 (1).csv: 9b87caf1f7a46110cc631df179deab410e18b0480c8fcaf8a0b2bb8163bae74f
  football-data.co.uk/germany/D1 (2).csv: 838a957f59b46e21be4f53e8f554875d143f9c602f50cf9f877b717d4c5d1a83
  football-data.co.uk/spain/SP1 (1).csv: 8b271186a49eb66889b77149ed783412426cd3a68b7f79c22034c1cbd478fd19
  football-data.co.uk/spain/SP1 (2).csv: dd01255cce49a884f0dc39262608f07ca57f40852abbaa3c0c634924c0ca4c9a
