"""Names for the arrays that pass between modules."""

from typing import Any

from numpy.typing import NDArray

Picture = NDArray[Any]  # (height, width, 3 or 4) uint8, in OpenCV's BGR order
Floats = NDArray[Any]
Integers = NDArray[Any]
