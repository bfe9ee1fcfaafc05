"""Names for the arrays that pass between modules."""

from typing import Any

from numpy.typing import NDArray

type Picture = NDArray[Any]  # (height, width, 3 or 4) uint8, in OpenCV's BGR order
type Floats = NDArray[Any]
type Integers = NDArray[Any]
