title: SemEval-2010 Task 8 relations between nominals
credit: Hendrickx et al., SemEval-2010 Task 8
licence: CC BY 3.0
url: https://raw.githubusercontent.com/sahitya0000/Relation-Classification/8eebbf2727013aaaa5ecd18b1f4732bd848e1e1c
files:
  corpus/SemEval2010_task8_training/TRAIN_FILE.TXT: c22fee88957d245a4b1650c6743eb8c594dcdeffc6a2aa1fa6cced059eebf0e3
  corpus/SemEval2010_task8_testing_keys/TEST_FILE_FULL.TXT: 9ec7a35d5582b4da0fb72aa55a6121bc414ade573459e1dcf68bf189f8c18ae8
  corpus/SemEval2010_task8_scorer-v1.2/answer_key1.txt: 8c0308f28568203735a3b571f0da6cc9aa252c14cd35d8228e6c26d99c935075
  corpus/SemEval2010_task8_scorer-v1.2/proposed_answer1.txt: bd82b9be85648fdc7d47115f4dc9d9a1072c9d538012bb637eff78affef04b8d
