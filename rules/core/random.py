"""Random numbers and hashes for compiled code (SplitMix64: Steele, Lea and Flood, 2014)."""

import numpy as np

from ..jit import Record, i64, kernel, lsr, mul, plus

GOLDEN = 0x9E3779B97F4A7C15 - 2**64
MIX_1 = 0xBF58476D1CE4E5B9 - 2**64
MIX_2 = 0x94D049BB133111EB - 2**64


class Rng(Record):
    counter: i64


def require_generator(rng: object) -> None:
    if not isinstance(rng, np.random.Generator):
        raise TypeError("rng must be a NumPy Generator, such as numpy.random.default_rng(0)")


def rng_from(generator: np.random.Generator) -> Rng:
    require_generator(generator)
    return Rng(counter=int(generator.integers(1 << 63)))


@kernel
def mix(x: int) -> int:
    """Scramble a word, one to one. Chain it to hash several: `mix(mix(a) ^ b)`."""
    x = plus(x, GOLDEN)
    x = mul(x ^ lsr(x, 30), MIX_1)
    x = mul(x ^ lsr(x, 27), MIX_2)
    return x ^ lsr(x, 31)


@kernel
def random_word(rng: Rng) -> int:
    rng.counter = plus(rng.counter, GOLDEN)
    return mix(rng.counter)


@kernel
def below(rng: Rng, limit: int) -> int:
    """A number from 0 to `limit` - 1, for a limit under 2**31."""
    return lsr(random_word(rng), 32) * limit >> 32
