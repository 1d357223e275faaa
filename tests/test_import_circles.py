"""No files of the package import each other in a circle."""

from graphlib import TopologicalSorter

import grimp


def test_the_modules_can_be_ordered_by_their_imports():
    """Imports inside functions count. Those under ``if TYPE_CHECKING`` never run, and do not."""
    graph = grimp.build_graph("nntoolbox", exclude_type_checking_imports=True, cache_dir=None)
    imports = {module: graph.find_modules_directly_imported_by(module) for module in graph.modules}
    # This import stands inside a function, which shows that such imports are seen.
    graphics = "nntoolbox.matlab.graphics"
    assert f"{graphics}.render.measurement" in imports[f"{graphics}.current_figure"]
    TopologicalSorter(imports).prepare()  # its CycleError lists the modules of a circle
