"""Put wireless sensors with free-running clocks on the clock of the phone that receives them.

Here a sensor counts 100 samples a second, and every other packet is held up by 30 ms.

>>> counters = range(0, 1000, 10)
>>> arrivals = [count / 100 + 0.03 * (count % 20 == 10) for count in counters]
>>> timing = synchronise(Packets.tidy("A", counters, arrivals))
>>> timing.times[1:4, 0].round(6).tolist()
[0.1, 0.2, 0.3]
"""

from restudy.methods.body.clock_sync.evaluation import peak_differences
from restudy.methods.body.clock_sync.packets import Packets
from restudy.methods.body.clock_sync.reader import read_packets
from restudy.methods.body.clock_sync.simulate import simulate_logs, write_example
from restudy.methods.body.clock_sync.timing import Timing, on_one_grid, synchronise

__all__ = [
    "Packets",
    "Timing",
    "on_one_grid",
    "peak_differences",
    "read_packets",
    "simulate_logs",
    "synchronise",
    "write_example",
]
