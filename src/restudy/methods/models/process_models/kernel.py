"""The integrator. It runs a list of arithmetic instructions on many sets of constants at once.

A model is data here, not code, so one compiled kernel serves every candidate. Each register is a row with
one lane for each set of constants, which spreads the cost of decoding an instruction over all of them.
"""

import math

import numpy as np
from numba import njit
from numpy.typing import NDArray

Floats = NDArray[np.float64]
Indices = NDArray[np.uint32]

# An instruction is an operation's place in this list, the register to write, and the two to read.
OPERATIONS = "* + / - neg sqrt exp pow min max log log10 sin cos tan tanh abs sign".split()  # noqa: SIM905


@njit(cache=True, error_model="numpy")
def _rare(operation: int, x: float, y: float) -> float:
    if operation == 7:
        return x**y if x >= 0 or y == np.floor(y) else (0 * x) ** y
    if operation == 8:
        return np.minimum(x, y)
    if operation == 9:
        return np.maximum(x, y)
    if operation == 10:
        return math.log(x)
    if operation == 11:
        return math.log10(x)
    if operation == 12:
        return math.sin(x)
    if operation == 13:
        return math.cos(x)
    if operation == 14:
        return math.tan(x)
    if operation == 15:
        return math.tanh(x)
    return abs(x) if operation == 16 else np.sign(x)


@njit(cache=True, error_model="numpy", inline="always")
def _run(code: Indices, first: int, last: int, r: Floats) -> None:
    lanes = r.shape[1]
    for line in range(first, last):
        operation, to, x, y = code[line, 0], code[line, 1], code[line, 2], code[line, 3]
        if operation == 0:
            for lane in range(lanes):
                r[to, lane] = r[x, lane] * r[y, lane]
        elif operation == 1:
            for lane in range(lanes):
                r[to, lane] = r[x, lane] + r[y, lane]
        elif operation == 2:
            for lane in range(lanes):
                r[to, lane] = r[x, lane] / r[y, lane]
        elif operation == 3:
            for lane in range(lanes):
                r[to, lane] = r[x, lane] - r[y, lane]
        elif operation == 4:
            for lane in range(lanes):
                r[to, lane] = -r[x, lane]
        elif operation == 5:
            for lane in range(lanes):
                r[to, lane] = math.sqrt(0.0 if r[x, lane] < 0 else r[x, lane])
        elif operation == 6:
            for lane in range(lanes):
                r[to, lane] = math.exp(r[x, lane])
        else:
            for lane in range(lanes):
                r[to, lane] = _rare(operation, r[x, lane], r[y, lane])


@njit(cache=True, error_model="numpy")
def integrate(
    code: Indices,
    tiers: tuple[int, int],
    r: Floats,
    rates: Indices,
    outputs: Indices,
    time: Floats,
    inputs: Floats,
    substeps: int,
) -> Floats:
    """Take ``substeps`` classical Runge-Kutta steps from row to row. Return (row, output, lane).

    The registers ``r`` start with the states and then the inputs. ``tiers`` are where the instructions that
    depend on inputs begin, and those that depend on states. Those before them run only once.
    """
    states, lanes = len(rates), r.shape[1]
    result = np.empty((len(time), len(outputs), lanes))
    start, total, slope = np.empty((states, lanes)), np.empty((states, lanes)), np.empty((states, lanes))
    first = 0
    for row in range(len(time)):
        ahead = min(row + 1, len(time) - 1)
        step = (time[ahead] - time[row]) / substeps
        for turn in range(4 * substeps):
            stage = turn & 3
            # Only the second and fourth stages are at a new time.
            if stage & 1 or row + turn == 0:
                share = ((turn >> 2) + 0.5 * ((stage + 1) >> 1)) / substeps
                for column in range(inputs.shape[1]):
                    value = inputs[row, column] + share * (inputs[ahead, column] - inputs[row, column])
                    for lane in range(lanes):
                        r[states + column, lane] = value
            _run(code, first, len(code), r)
            first = tiers[stage & 1]
            if turn == 0:
                for output in range(len(outputs)):
                    for lane in range(lanes):
                        result[row, output, lane] = r[outputs[output], lane]
            # A rate may be another state's own register, so all are read before any state moves.
            for state in range(states):
                rate = rates[state]
                for lane in range(lanes):
                    slope[state, lane] = step * r[rate, lane]
            for state in range(states):
                if stage == 0:
                    for lane in range(lanes):
                        start[state, lane], total[state, lane] = r[state, lane], slope[state, lane]
                        r[state, lane] += 0.5 * slope[state, lane]
                elif stage == 3:
                    for lane in range(lanes):
                        r[state, lane] = start[state, lane] + (total[state, lane] + slope[state, lane]) / 6
                else:
                    for lane in range(lanes):
                        total[state, lane] += 2 * slope[state, lane]
                        r[state, lane] = start[state, lane] + 0.5 * stage * slope[state, lane]
    return result
