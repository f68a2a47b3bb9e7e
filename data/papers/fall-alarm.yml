job: Find falls in wrist acceleration, and weigh the falls caught against the false alarms
citations:
  - title: Varnostna ura IJS
    english: The Jožef Stefan Institute's safety watch
    authors: [Mateja Drnovšek, Tine Kolenik, Matjaž Gams]
    venue: Information Society 2018, p. 394
  - title: Zapestnica za pomoč starejšim
    english: A wristband to help older people
    authors: [Tomaž Kompara]
    venue: Information Society 2018, p. 447
evidence: {embedded: simulated, public: real}
datasets: [weda-fall, umafall]
caution: This is research code, not a medical device. Nobody's safety should rest on its alarms.

inputs:
  recordings: >-
    Given as `data`: a CSV or Excel log with `time`, `x`, `y` and `z`, gravity included, at 8 Hz or more, or a
    folder of them. Times are seconds, Unix times or dates; name the column `time_ms` for milliseconds. A column
    `person`, or the file's name, says whose it is. A column `label` may mark each `fall`, and presses of `button`
    and `cancel`. WEDA-FALL and UMAFall are read as they come.
  labels: >-
    The falls, unless the logs or a `falls.csv` in their folder mark them: a table with `file`, `start` and `end`.
    List a log that has no fall with blank times. A log that is not listed is watched, but neither learnt from nor
    scored. With no falls at all, the three-phase rule runs untuned.
  apply_to: More logs to watch. If they mark falls, they are scored too.
  model: The `model.json` of an earlier run, in place of `data`.
example: restudy.methods.activity.falls:write_example
usage:
  - job: Tune a detector on logs with marked falls, test it on unseen people, and watch a new log
    parameters: {data: "{example}/wearers", apply_to: "{example}/new-day.csv"}
  - job: Watch a log with the saved detector, and look out for fainting too
    parameters: {model: runs/fall-alarm-1/model.json, apply_to: "{example}/new-day.csv", mode: active}

claims:
  - id: W1
    statement: The three-phase rule catches every fall that leaves a person motionless
    where: The watch, Section 2.2.1
    kind: ordering
    untested: The public falls are acted, end within seconds, and are not labelled for lying still.
  - id: W2
    statement: Demanding stillness after an impact cuts the false alarms, with both tuned to catch as many falls
    where: The watch, Section 2.2.1
    kind: ordering
    paper: drastically
    settings: {catch: 0.9}
  - id: W3
    statement: An awake wrist almost always moves, so one threshold finds fainting
    where: The watch, Section 2.2.2
    kind: ordering
    untested: This needs days of wear with real faints. Sleep, and a watch left on a table, look the same.
  - id: W4
    statement: The battery lasts 8 hours in active mode, 24 in normal mode and 72 in saving mode
    where: The watch, Section 3
    kind: exact
    paper: [8, 24, 72]
    untested: This needs the watch.
  - id: W5
    statement: Of ten people interviewed, three would accept one false alarm a day, and seven want fewer
    where: The wristband, Section 2.5
    kind: exact
    paper: [3, 7]
    untested: This needs people to interview. We take one false alarm a day as the target.
  - id: W6
    statement: They want a battery that lasts from a week to a month
    where: The wristband, Section 2.1
    kind: range
    paper: [7, 30]
    untested: This needs people to interview.

errata:
  - >-
    Neither paper gives a threshold, a sampling rate or a measured accuracy, and the wristband's gives no
    algorithm. The timers here are the watch's own. Every threshold is ours.
  - >-
    The watch's longest battery life, three days with fall detection switched off, is less than the week that the
    least demanding person in the wristband's interviews asked for.
  - >-
    The watch's paper does not say how its test for fainting tells a sleeper, or a watch on a table, from someone
    who needs help. As described, both get a warning and then an alarm in active mode.
