title: Universal Dependencies Slovenian SSJ, dev and test parts
credit: Dobrovoljc, Erjavec, Krek, The Universal Dependencies Treebank for Slovenian, BSNLP 2017
licence: CC BY-SA 4.0 (LICENSE.txt in the repository)
url: https://raw.githubusercontent.com/UniversalDependencies/UD_Slovenian-SSJ/17011b12eae4e522da4d1eeeffd439085466623c
files:
  sl_ssj-ud-dev.conllu: 2999a1ac8261df77e71c4e824c8e036e4845f84748f36d04bc7b730d7daf9d9a
  sl_ssj-ud-test.conllu: c14d5d2f4f20a7ad43e0f598a2e18c5e41f08364ab36be1c87d6d9eae7f5c8b0
