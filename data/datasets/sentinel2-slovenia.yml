title: Sentinel-2 patch in Slovenia with land-use labels
credit: Sinergise eo-learn team; ESA Copernicus
licence: MIT (repository); contains modified Copernicus Sentinel data 2015-2017
url: https://raw.githubusercontent.com/sentinel-hub/eo-learn/638dade3fe962a2a5e0b25755f69cb72b286f924
files:
  example_data/TestEOPatch/bbox.geojson: 85580a29be4aed6278b2a6f1ddb64a0b9b2ef68996615ba172844b281a51ed2c
  example_data/TestEOPatch/data/NDVI.npy: 3e2d1dd4be6d1f05a5add7fdbd57a38583950515aea452fd5bbebc601ed18513
  example_data/TestEOPatch/data/REFERENCE_SCENES.npy: 2fbd4921483ef21129446d7d79c153975f1590310cd5b1dc569c04090c78a0f4
  example_data/TestEOPatch/mask/CLM.npy: 46cc3573f76d5da54e2579e4b042b5c80bd38b66860353fc176d3e80d9b0d6a8
  example_data/TestEOPatch/mask_timeless/LULC.npy: 9e1717d8ebc8df18b8cd36ab54f275616c5f874967662d8a2c2af0a4654be451
  example_data/TestEOPatch/timestamps.json: 53ffda3a3ebd6814d4d2e254f1d070b2779340f621faf08cccd5553c788ed861
  example_data/TestEOPatch/vector_timeless/LULC.gpkg: 2b5217978c98425158751ec87a3dee0deec189da0cd24367bbb8d0574c511611
