"""``readtable``, which follows import options, a format, or what it finds in the file."""

from nntoolbox.matlab.core import Value, as_text, builtin, is_text
from nntoolbox.matlab.library.io.import_options import ImportOptions, with_format
from nntoolbox.matlab.library.io.reading import detected_table
from nntoolbox.matlab.library.options import name_values
from nntoolbox.matlab.library.tables.table import Table


@builtin
def readtable(name: Value, *pairs: Value) -> Table:
    """A table with a variable for each column of a sheet or a text file."""
    if pairs and isinstance(pairs[0], ImportOptions):
        name_values("readtable", pairs[1:], UseExcel=None)
        return pairs[0].read(name)
    words = [as_text(each).lower() for each in pairs[::2] if is_text(each)]
    if "format" in words and len(pairs) == 2 * len(words):
        at = 2 * words.index("format")
        return with_format(name, as_text(pairs[at + 1]), [*pairs[:at], *pairs[at + 2 :]])
    return detected_table(name, *pairs)
