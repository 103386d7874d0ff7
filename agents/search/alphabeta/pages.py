"""Memory for what a search reads at every node."""

import numpy as np
from numpy.typing import NDArray

HUGE_PAGE = 1 << 21


def huge_zeros(size: int) -> NDArray[np.uint8]:
    """Bytes that begin a huge page, where the system has them. Small pages scatter in the cache.

    NumPy asks for huge pages for any array as large as two. Those never touched cost nothing.
    """
    room = np.zeros(size + 2 * HUGE_PAGE, np.uint8)
    start = -room.ctypes.data % HUGE_PAGE
    return room[start : start + size]
