"""Rounding that takes halves up. Python's `round` and float formats take them to the even side."""


def divide_and_round(numerator: int, denominator: int) -> int:
    return (2 * numerator + denominator) // (2 * denominator)
