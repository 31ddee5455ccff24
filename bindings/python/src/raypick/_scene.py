from ._solids import Solids
from ._space import Space


class Scene(Solids, Space):
    """Objects in the world, and the questions that can be asked of them.

    After any change the next query is right. Any threads may query and change it at once. Methods
    that end in `_many` take arrays of any leading shape, release the GIL and use all cores.
    """

    __module__ = "raypick"
