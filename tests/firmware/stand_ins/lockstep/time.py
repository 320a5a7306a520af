"""MicroPython's `time`, passing only as the bench says, so that a busy machine changes nothing."""

import os

import machine

PERIOD = 1 << 30
_ticks = PERIOD - 5000  # wraps round in every test of any length
_orders = open(int(os.getenv("ORDERS")), "rb")  # noqa: PTH123, SIM115
_reports = open(int(os.getenv("REPORTS")), "wb")  # noqa: PTH123, SIM115


def ticks_ms():
    return _ticks


def ticks_diff(later, earlier):
    return (later - earlier + PERIOD // 2) % PERIOD - PERIOD // 2


def sleep_ms(length):
    global _ticks
    if length:
        _reports.write(" ".join(machine.happenings) + "\n")
        machine.happenings.clear()
        order = _orders.read(8)
        if not order:
            raise SystemExit
        _ticks = (_ticks + int.from_bytes(order[:4], "big")) % PERIOD
        machine.grounded = int.from_bytes(order[4:], "big")
