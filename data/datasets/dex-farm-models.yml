title: MASC 2.0 and DEXiFruits, two DEX models of farm sustainability
credit: INRAE; from the R package dexisensitivity 1.0.1 by Allart, Bergez, Carpani, Monod, Alaphilippe and Cavan
licence: GPL, version 2 or later (the package's)
url: https://raw.githubusercontent.com/cran/dexisensitivity/630f8b5ddc5206735f7e21f69aef39265fc892e9
files:
  inst/extdata/DEXiFruits_V1.dxi: 1713556651e52145cb9d1474689a6b9e8dc95dcf2f2d025de263ceed993df965
  inst/extdata/arborescence_MASC_2_0.dxi: 09610c5c534ea92bbcd7f012a0e584b6b5016912ae30a8918de28db406a9222a
