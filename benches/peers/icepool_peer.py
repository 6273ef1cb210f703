"""Times one question in icepool, which computes in exact fractions. Prints the seconds and the mean."""

import sys
import time
from collections.abc import Callable
from functools import cache

import icepool
from icepool import Die, d

# icepool cuts an explosion off at a depth; this one is far coarser than Kostky's, which favours icepool.
DEPTH = 5


@cache
def pool(dice: int) -> Die:
    again = icepool.Again + 1
    if dice <= 0:
        return Die([0] * 9 + [again], again_depth=DEPTH)
    return dice @ Die([0] * 7 + [1, 1, again], again_depth=DEPTH)


def magazine() -> float:
    """The damage of 21 bullets, with 8 dice to hit, 8 for damage and 1 of armour."""
    beyond_hit = pool(8) - pool(1)

    @cache
    def wound(hit: int) -> Die:
        return (beyond_hit + hit).clip(0, None)

    @cache
    def onwards(bullet: int, carried: int) -> Die:
        if bullet == 21:
            return Die([0])
        hits = pool(8 - 2 * bullet + carried).clip(None, 14)
        return hits.map(lambda hit: after(bullet, hit)).simplify()

    @cache
    def after(bullet: int, hit: int) -> Die:
        return wound(hit) + onwards(bullet + 1, hit) if hit else Die([0])

    return float(onwards(0, 0).mean())


def k6_duel() -> float:
    margins = d(6) - d(6) + 1

    def one_round(strong: int, average: int) -> Die | tuple[int, int]:
        if strong <= 0 or average <= 0:
            return strong, average
        return margins.map(
            lambda m: (max(0, strong - (1 - m if m <= 0 else 0)), max(0, average - (1 + m if m >= 0 else 0)))
        )

    # Every round costs a hit point, so 40 see the end.
    ends = Die([(20, 20)]).map(one_round, repeat=40, star=True)
    return float(ends.marginals[0].probability(">", 0))


QUESTIONS: dict[str, Callable[[], float]] = {
    "300d6": lambda: float((300 @ d(6)).mean()),
    "100d20kh50": lambda: float(d(20).highest(100, 50).mean()),
    "magazine": magazine,
    "k6-duel": k6_duel,
}

if __name__ == "__main__":
    start = time.perf_counter()
    mean = QUESTIONS[sys.argv[1]]()
    print(time.perf_counter() - start, mean)
