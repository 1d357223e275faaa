"""The functions that scripts call, by subject. ``functions.csv`` says which file has each."""

import sys

from nntoolbox.matlab.library import old_pickles

# Scripts give Python their dates, partitions and models as objects, which users may have pickled.
sys.modules.update({f"{__name__}.{old}": old_pickles for old in old_pickles.OLD_MODULES.split()})
