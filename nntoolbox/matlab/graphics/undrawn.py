"""Pictures that we cannot draw. No number depends on them, so a script goes on without them."""

from collections.abc import Callable

from nntoolbox.matlab.core import Value, command
from nntoolbox.matlab.graphics.handles import Handle
from nntoolbox.messages import NotSupportedError, warn


def _skipped(name: str) -> Callable[..., Value]:
    def skip(*_: Value, nargout: int = 1) -> Value:
        if nargout > 1:
            raise NotSupportedError(f"{name} is not supported, so it has no outputs to give.")
        warn(f"{name} is not supported, so not drawn.")
        return Handle("text", None)

    skip.__doc__ = f"Warn that {name} is not drawn."
    return skip


biplot = command(_skipped("biplot"))
brighten = command(_skipped("brighten"))
compass = command(_skipped("compass"))
dendrogram = command(_skipped("dendrogram"))
ezmesh = command(_skipped("ezmesh"))
ezplot3 = command(_skipped("ezplot3"))
ezsurf = command(_skipped("ezsurf"))
feather = command(_skipped("feather"))
fill3 = command(_skipped("fill3"))
fmesh = command(_skipped("fmesh"))
fsurf = command(_skipped("fsurf"))
gplotmatrix = command(_skipped("gplotmatrix"))
corrplot = command(_skipped("corrplot"))
imshowpair = command(_skipped("imshowpair"))
montage = command(_skipped("montage"))
normplot = command(_skipped("normplot"))
probplot = command(_skipped("probplot"))
movie = command(_skipped("movie"))
parallelcoords = command(_skipped("parallelcoords"))
pie3 = command(_skipped("pie3"))
plotep = command(_skipped("plotep"))
plotwb = command(_skipped("plotwb"))
polarhistogram = command(_skipped("polarhistogram"))
quiver3 = command(_skipped("quiver3"))
ribbon = command(_skipped("ribbon"))
rlim = command(_skipped("rlim"))
rose = command(_skipped("rose"))
rticks = command(_skipped("rticks"))
thetaticklabels = command(_skipped("thetaticklabels"))
thetaticks = command(_skipped("thetaticks"))
trimesh = command(_skipped("trimesh"))
trisurf = command(_skipped("trisurf"))
uitable = command(_skipped("uitable"))
waterfall = command(_skipped("waterfall"))
whitebg = command(_skipped("whitebg"))
