title: 'From AO to AI: 10,000 labelled point endings from the Australian Open'
credit: Tennis Australia's Game Insight Group (Hawk-Eye tracking), for a CrowdANALYTIX contest in January 2018
licence: none stated in this contestant's copy, so do not republish it
url: https://raw.githubusercontent.com/ml874/Predicting-How-Points-End-in-Tennis/952f2bc2bc2cfbffa89fa600c58bcfdf95803773
files:
  tennis_data/mens_train_file.csv: 580d8dd1930b612bad6e6e26ebccfdb830d4a92d7affbbe178ad2493f562294e
  tennis_data/womens_train_file.csv: 80d927fd8a8e4abadbd70d2c1f02b84b237469c1454393a2e3410e216ddc2524
