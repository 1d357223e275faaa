"""Plots that are not supported. Each gives a warning, and the script goes on without it."""

from collections.abc import Callable

from nntoolbox.matlab.core import Value, command
from nntoolbox.matlab.graphics.objects.graphics_object import Handle
from nntoolbox.messages import NotSupportedError, warn

NOT_DRAWN: set[str] = set()  # the names below, which `nntoolbox check` reports


def _skipped(name: str, gives_handle: bool = True) -> Callable[..., Value]:
    NOT_DRAWN.add(name)

    def skip(*_: Value, nargout: int = 1) -> Value:
        if nargout > gives_handle:
            raise NotSupportedError(f"{name} is not supported, so it has no outputs to give.")
        warn(f"{name} is not supported, so not drawn.")
        return Handle("text", None)

    skip.__doc__ = f"Warn that {name} is not drawn."
    return skip


biplot = command(_skipped("biplot"))
brighten = command(_skipped("brighten", gives_handle=False))
bubblechart = command(_skipped("bubblechart"))
comet3 = command(_skipped("comet3"))
compass = command(_skipped("compass"))
corrplot = command(_skipped("corrplot", gives_handle=False))
dendrogram = command(_skipped("dendrogram"))
ezcontour = command(_skipped("ezcontour"))
ezmesh = command(_skipped("ezmesh"))
ezplot3 = command(_skipped("ezplot3"))
ezpolar = command(_skipped("ezpolar"))
ezsurf = command(_skipped("ezsurf"))
feather = command(_skipped("feather"))
fill3 = command(_skipped("fill3"))
fmesh = command(_skipped("fmesh"))
fsurf = command(_skipped("fsurf"))
gplotmatrix = command(_skipped("gplotmatrix"))
meshz = command(_skipped("meshz"))
movie = command(_skipped("movie"))
parallelcoords = command(_skipped("parallelcoords"))
pie3 = command(_skipped("pie3"))
plotwb = command(_skipped("plotwb"))
polarhistogram = command(_skipped("polarhistogram"))
probplot = command(_skipped("probplot"))
quiver3 = command(_skipped("quiver3"))
ribbon = command(_skipped("ribbon"))
rose = command(_skipped("rose"))
scatterhist = command(_skipped("scatterhist"))
slice_ = command(_skipped("slice"))
stackedplot = command(_skipped("stackedplot"))
surfl = command(_skipped("surfl"))
swarmchart = command(_skipped("swarmchart"))
trimesh = command(_skipped("trimesh"))
triplot = command(_skipped("triplot"))
trisurf = command(_skipped("trisurf"))
uicontrol = command(_skipped("uicontrol"))
uipanel = command(_skipped("uipanel"))
uitable = command(_skipped("uitable"))
voronoi = command(_skipped("voronoi"))
waterfall = command(_skipped("waterfall"))
whitebg = command(_skipped("whitebg"))
