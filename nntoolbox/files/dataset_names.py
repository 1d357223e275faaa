"""The names of the toolbox's sample data."""

INCLUDED_SETS = ("iris_dataset", "wine_dataset", "fisheriris")

_SUBJECTS = """abalone bodyfat building cancer chemical chickenpox cho crab engine exchanger glass
    house ice laser maglev oil ovarian ph pollution refmodel river robotarm simpleclass
    simplecluster simplefit simplenar simplenarx simpleseries solar thyroid valve vinyl"""
MATHWORKS_SETS = frozenset(f"{subject}_dataset" for subject in _SUBJECTS.split())
"""These are not included. Each function reads its MAT-file, if the user supplies it."""

SAMPLE_FUNCTIONS = MATHWORKS_SETS | {"iris_dataset", "wine_dataset"}


def missing_data_message(name: str) -> str:
    return (
        f"{name} is not supported without its file: that data is MathWorks', and is not included. "
        f"Copy {name}.mat from MATLAB to the folder of your script, or try iris_dataset or "
        "wine_dataset."
    )
