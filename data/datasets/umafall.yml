title: 'UMAFall: falls and daily activities, four Bluetooth LE sensors on one phone (small sample)'
credit: Casilari, Santoyo-Ramon, Cano-Garcia, UMAFall, Universidad de Malaga, Procedia Computer Science 110, 2017
licence: CC BY 4.0 at its origin, which we could not verify; this is a third party's copy
url: https://raw.githubusercontent.com/DevMGcode/Umafall_Algorithm/59a5693e3712aab022de832fb8e3e6d81e3384ae
files:
  scripts/extracted_files/UMAFall_Subject_02_ADL_Aplausing_1_2017-04-26_19-47-07.csv: 69066dcfed2167607465287f34b7fa24d2b3db0bfbd947c0f62e074b48fb4e0a
  scripts/extracted_files/UMAFall_Subject_02_ADL_Hopping_1_2016-06-13_20-37-40.csv: 12300c0efb636a5518bec6bad7e6678ceba36f08a8483fce5ab90de7f0ffabad
  scripts/extracted_files/UMAFall_Subject_02_ADL_LyingDown_OnABed_1_2016-06-13_20-32-16.csv: 74680172376b1acc30951ab5aadaa062041d8aae490ef8c495cd4ef09f070b49
  scripts/extracted_files/UMAFall_Subject_02_Fall_backwardFall_1_2016-06-13_20-51-32.csv: 8e7c3223dab5ee22e0a9003b2a4fef3ba7da634962d022a337d0eef6f1aa1e27
  scripts/extracted_files/UMAFall_Subject_02_Fall_forwardFall_1_2016-06-13_20-43-52.csv: 998fa006f0837a8401b8055328cc3fb4125379318e6cb678cda4c4ec4e6ccbe4
  scripts/extracted_files/UMAFall_Subject_02_Fall_lateralFall_1_2016-06-13_20-49-17.csv: 6de6492d5b291f5c2caea22c4d325770e22c970e692e06971b339773768c3241
  scripts/extracted_files/UMAFall_Subject_04_Fall_backwardFall_1_2016-06-13_13-19-09.csv: db2239405a737aabaa2d3c1210a26cd7692ec81253c1354a3cc0f216bba536fe
  scripts/extracted_files/UMAFall_Subject_04_Fall_forwardFall_1_2016-06-13_13-13-23.csv: a0be1225f71d1ef138ef5a868ed66e9457d0b2dc5e717bc49322c633d2101cdc
  scripts/extracted_files/UMAFall_Subject_04_Fall_lateralFall_1_2016-06-13_13-16-45.csv: 28d23078548bd02faef5c3d4e73835761f351a62c140754073fa56b90b8f7462
