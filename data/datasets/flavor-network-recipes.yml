title: Recipes as ingredient lists with cuisine labels
credit: Ahn, Ahnert, Bagrow, Barabasi, Flavor network and the principles of food pairing, Scientific Reports 1, 196 (2011)
licence: none stated in this mirror; reported as CC BY-NC-SA 3.0, non-commercial
url: https://raw.githubusercontent.com/stat4701/2014/454a6704234c4c36bc72619d9cccfe75e49a9a11
files:
  projects/flavornetwork/epic_recipes.txt: 6dce62070ff21f7c24bd985add86fc8e5d1818c5a5c3dbab068161194fd2d7c5
  projects/flavornetwork/map.txt: 0c3664d3d1a16f3c00a4ffa9f723ac63ccc7ef8a8c6a910938e585001287c492
  projects/flavornetwork/menu_recipes.txt: 082ba206af02264e209cfa9a630a756c8f14dfed4907e66020fd5c5efe01efe8
