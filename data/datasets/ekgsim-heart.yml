title: Voxel heart model and measured ECG beats of the EkgSim simulator
credit: Jozef Stefan Institute; Depolli, Avbelj, Trobec, J. Cardiovasc. Electrophysiol. 19(1) 2008; Depolli, Trobec, Filipic, Evol. Comput. 21(2) 2013; Trobec, Depolli, Avbelj 2009
licence: MIT
url: https://raw.githubusercontent.com/synergy-twinning/ekgsim/2d21a91dfd4a3847129de9cb76c94729808dca46
files:
  licence.txt: 97cf85248c27e7b0cc8bbe6d9af41d8407b518b1fe55761bc0b3612df9672c02
  testRun/model_24.matrix: eaef93d58e0608ebe53840afc2e15d380165c31004ae1c691cfb0b1024e5bca2
  testRun/conduction_24.matrix: dd233cb1343239f0bc28dc18a194c9b1e3e63f62182f03ad4f96b6f3a2782e67
  testRun/model_24_measuring_pos.txt: 726e5fb69224dcff914ebe8f0bd5ef617dddebb4203ac845d2b9aedecdd739b5
  testRun/target_ecg_v2_v5.column: 95135541b853b7aea191ae66af07ea5f48fc8af8b325af638dfdac71eca5a5b2
  testRun/target_ecg_v2_v6.column: 498ae3c559084bdf51bd438273b4b6f19d06944ecda1b01f88632b833320e3a4
