title: Site-dependent vehicle routing instances with time windows and best-known routes
credit: Cordeau and Laporte, INFOR 39(3) 2001; converted by the PyVRP project
licence: MIT (repository)
url: https://raw.githubusercontent.com/PyVRP/Instances/1445e12e99fc8c252994e45c902ed61db645fa58
files:
  LICENSE: 556ce8e194485d83569b20c35bbf486f3de822407fcb42900cbd22e0ae4d1656
  SDVRPTW/PR01.sol: 7b04207666cf496f737ed9341d9cac8105d877b10b3a292e8d0839521a41b0b9
  SDVRPTW/PR01.vrp: 97cd07a59fb034ff40c4115b97ae8f949357ae6b80abb02dd7d81984c7375f55
  SDVRPTW/PR02.sol: cc66df014b28d9001c224971f00d754783f30a5067cc273b1cb112316cf65da2
  SDVRPTW/PR02.vrp: 3e50c4029752f8c2c1b5aa115452eb153338e59c864670da055bf05930404dbe
  SDVRPTW/PR03.sol: 59e4f69c0d375b3fed89b1751a1c201dc75e381e3ce3d107f2bbbdf1ebbfe24f
  SDVRPTW/PR03.vrp: 448069d23f65a783d7cbb21bd95171aff70af275b007ca7808056b51ba685f92
  SDVRPTW/PR07.sol: 149a5da216af57ca66013e3eb01f329cd621a7beaa8efc6c43b387351f17c864
  SDVRPTW/PR07.vrp: 7c29f49bf679ce57c1e3cfb600446270f480bfef012070d28577711dcb1b12cd
