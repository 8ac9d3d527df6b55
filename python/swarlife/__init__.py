"""A fast, exact engine for the Game of Life and its kin.

>>> import swarlife as sl
>>> glider = sl.Pattern("bo$2bo$3o!")
>>> glider[4] == glider.shift(1, 1)
True
>>> sl.Pattern("acorn").identify().lifespan
5206
"""

from importlib import import_module
from typing import TYPE_CHECKING

from ._core import version as __version__
from ._errors import Error, OutOfMemory, PatternWarning
from ._pattern import ORIENTATIONS, Pattern, read
from ._pictures import Picture
from ._pieces import Match, Ship, SplitShips
from ._search import Census, CensusRow, search
from ._universe import Universe
from ._values import Box, Progress

__all__ = ["Box", "Census", "CensusRow", "Error", "Find", "FindProgress", "Finds", "Identity", "Match", "ORIENTATIONS",
           "OutOfMemory", "Pattern", "PatternWarning", "Picture", "PlacedCatalyst", "PlacedObject", "Progress", "Ship",
           "SplitShips", "Universe", "Viewer", "__version__", "catalyse", "collide", "identify_all", "lay_out",
           "populations", "read", "search", "step"]

if TYPE_CHECKING:
    from ._batch import identify_all
    from ._boards import populations, step
    from ._experiments import Find, FindProgress, Finds, PlacedCatalyst, catalyse, collide, lay_out
    from ._identify import Identity, PlacedObject
    from ._viewer import Viewer
else:
    # These need standard modules that would double the time of `import swarlife`.
    _LATE = {"Identity": "_identify", "PlacedObject": "_identify", "identify_all": "_batch", "Viewer": "_viewer",
             "populations": "_boards", "step": "_boards",
             **dict.fromkeys(("Find", "FindProgress", "Finds", "PlacedCatalyst", "catalyse", "collide", "lay_out"),
                             "_experiments")}

    def __getattr__(name: str) -> object:
        if name not in _LATE:
            raise AttributeError(f"module 'swarlife' has no attribute {name!r}")
        return getattr(import_module(f".{_LATE[name]}", __name__), name)

    def __dir__() -> list[str]:
        return __all__
