job: Put several wireless sensors on one clock, and on one grid
citations:
  - title: Časovna sinhronizacija brezžičnih EKG senzorjev
    english: Time synchronisation of wireless ECG sensors
    authors: [Andrej Vilhar, Matjaž Depolli]
    venue: Information Society 2018, p. 436
# No public log has true times, so even the public run's headline rests on a simulated radio.
evidence: {embedded: simulated, public: simulated}
datasets: [mitbih-arrhythmia, umafall, weda-fall]
caution: This is research code, not a medical device.
inputs:
  packets: >-
    Given as `data`: a CSV or Excel log, or a folder with one for each sensor. It has `sensor`, the sensor's
    `counter`, the time of `arrival` at the phone (`arrival_s`, `arrival_ms`, `_us`, `_ns`, Unix time or a date),
    and values. A row is one sample, or one packet with its samples in numbered columns (`ecg1` to `ecg14`) or
    as a list in a column `samples`. Without a counter the rows are counted, which hides short losses. UMAFall files
    work as they are.
example: restudy.methods.body.clock_sync:write_example
usage:
  - job: Give every sample a time, and put all sensors on one grid
    parameters: {data: "{example}/packets.csv"}
  - job: Run the paper's test on sensors that recorded the same pulses
    parameters: {data: "{example}/packets.csv", same_signal: "true", method: paper}
claims:
  - id: S1
    statement: Without synchronisation, two sensors time the same peak 12.7 ms apart on average, with an SD of 10.2
    where: Section 3.1
    kind: value
    cells: {mean: 12.7, sd: 10.2}
    tolerance: 0.05
    tolerance_reason: one decimal is printed
  - id: S2
    statement: With it they are 0.49 ms apart, with an SD of 0.39
    where: Section 3.1
    kind: value
    cells: {mean: 0.49, sd: 0.39}
    tolerance: 0.005
    tolerance_reason: two decimals are printed
  - id: S3
    statement: In the example, gaps of 12.9 and 13.3 ms between two pairs give 26.2 ms for the third
    where: Section 3.1
    kind: value
    paper: 26.2
    tolerance: 0.1
    tolerance_reason: two terms of one decimal each
    consistency: true
  - id: S3b
    statement: That gap of 26.2 ms is more than three sampling periods
    where: Section 3.1
    kind: ordering
    consistency: true
  - id: S4
    statement: After synchronisation, a typical pair of peaks is 0.2 to 0.6 ms apart. Measured as the median.
    where: Section 3.1
    kind: range
    paper: [0.2, 0.6]
  - id: S5
    statement: >-
      No packet is dated after its own arrival. Measured after all four steps, as the smallest margin in ms on
      real logs, with blocks that are longer and shorter than those logs.
    where: Section 2
    kind: ordering
    cells: {long-blocks: null, short-blocks: null}
  - id: S6
    statement: The method is accurate enough to synthesise a 12-lead ECG from three sensors
    where: Section 4
    kind: ordering
    untested: It needs three sensors and a 12-lead recorder on the same people. The paper does not test it either.
errata:
  - >-
    Step 2 ensures that no packet is dated after its arrival, but step 3 then moves the start of each block,
    and the guarantee is lost.
  - >-
    The paper drops the packets that lie below the line. Those are the late ones only if the counter is on
    the vertical axis, which is how we read it. In our copy, the formula of step 4 lacks the block's start time.
  - >-
    The block length, the wait that makes a block bad, the number of refits and the size of a packet are not
    given. We use 60 s, half a second, three refits and 14 samples.
  - >-
    The test measures only how well sensors agree. A delay that all share stays unseen. If one sensor's shortest
    delay is longer than another's, no method of this kind can remove the difference.
