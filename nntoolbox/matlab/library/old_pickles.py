"""Where to find the classes that pickles of version 0.1.0 name in modules that have since moved."""

import importlib

OLD_MODULES = """dates dates.datetimes dates.months images images.datastore images.shapes numeric
    numeric.digits numeric.grouping numeric.linear_model numeric.partitions numeric.random_streams
    numeric.scores"""
_NEW_MODULES = {
    "ClassPerformance": "other_products.statistics.prediction_scores",
    "Datastore": "other_products.images.datastore",
    "DateTime": "time.datetimes",
    "Digits": "other_products.vpa",
    "Duration": "time.datetimes",
    "Element": "other_products.images.morphology",
    "Groups": "data_analysis.grouping",
    "LinearModel": "other_products.statistics.linear_model",
    "Months": "other_products.dates.months",
    "Partition": "other_products.statistics.cross_validation",
    "SeededStream": "arrays.random_streams",
}


def __getattr__(name: str) -> type:
    if name not in _NEW_MODULES:
        raise AttributeError(name)
    return getattr(importlib.import_module(f"nntoolbox.matlab.library.{_NEW_MODULES[name]}"), name)
