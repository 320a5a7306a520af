"""What a camera gives and the reader takes."""

from typing import Any, TypeAlias

from numpy.typing import NDArray

# Height x width x 3, uint8, in blue, green, red order. OpenCV's type stubs do not keep a dtype.
Frame: TypeAlias = NDArray[Any]
