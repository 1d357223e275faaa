"""The four releases of the toolbox: how they differ, and which one a new network follows."""

from collections.abc import Mapping
from typing import NamedTuple

from nntoolbox.engine.task import Conventions, Stop
from nntoolbox.messages import warn
from nntoolbox.release_names import release_name, title
from nntoolbox.session import current_session
from nntoolbox.streams import session
from nntoolbox.toolbox.trainers import trainer_defaults


class Release(NamedTuple):
    """What a network does differently for belonging to one release of the toolbox."""

    name: str
    modern: bool  # has the generator, transfer and performance functions of all after toolbox 4
    conventions: Conventions
    trainer_defaults: trainer_defaults.Defaults
    unmet_goal: str  # what a stop short of the goal adds to its message
    jacobian_performances: Mapping[str, tuple[str, ...]]  # any other is replaced by the first
    adapter: str
    ignores_case: bool  # in the names of parameters
    checks_on_assignment: bool  # parameters are otherwise checked by `train`
    allows_no_epochs: bool
    allows_nan: bool  # in training data
    crops_weights: bool  # a matrix that changes its shape otherwise becomes zeros
    reports_constant_inputs: bool
    full_record: bool  # `tr` has all its fields, and train's outputs belong to the returned net
    prints_by_default: bool
    division_ratios: tuple[float, float, float]  # for training, validation and test
    rounds_random_division: bool  # dividerand otherwise rounds the held-out counts down
    keeps_idle_processing: bool  # functions that change nothing stay in processFcns
    softmax_patternnet: bool  # patternnet otherwise has a tansig output, mse and scaled targets
    trainbr_ignores_validation: bool  # it then never stops early, and returns the last weights
    obeys_static_derivative: bool  # an Elman network's derivFcn then truncates its gradient

    def conventions_for(self, trainer: str) -> Conventions:
        if trainer == "trainbr" and self.trainbr_ignores_validation:
            return self.conventions._replace(keep_best_training=False, ignore_validation=True)
        return self.conventions

    def stop_message(self, stop: Stop, trainer: str) -> str:
        return _STOPS[stop].format("" if trainer == "trainbr" else self.unmet_goal)


_STOPS = {
    Stop.GOAL: "Performance goal met.",
    Stop.EPOCHS: "Maximum epoch reached{}.",
    Stop.TIME: "Maximum time elapsed{}.",
    Stop.PRECISION: "Precision problems in matrix inversion.",
    Stop.GRADIENT: "Minimum gradient reached{}.",
    Stop.DAMPING: "Maximum MU reached{}.",
    Stop.STEP: "Minimum step size reached{}.",
    Stop.VALIDATION: "Validation stop.",
}

TOOLBOX_4 = Release(
    name="4",
    modern=False,
    conventions=Conventions(
        inclusive_limits=False,
        keep_best_training=False,
        mean_curvature=False,
        refuse_singular=False,
        fresh_evidence=False,
        summed_absolute_gradient=True,
    ),
    trainer_defaults=trainer_defaults.TOOLBOX_4,
    unmet_goal=", performance goal was not met",
    jacobian_performances={"trainbr": ("sse",)},
    adapter="trains",
    ignores_case=False,
    checks_on_assignment=False,
    allows_no_epochs=False,
    allows_nan=False,
    crops_weights=True,
    reports_constant_inputs=True,
    full_record=False,
    prints_by_default=True,
    division_ratios=(0.7, 0.15, 0.15),
    rounds_random_division=True,
    keeps_idle_processing=False,
    softmax_patternnet=True,
    trainbr_ignores_validation=False,
    obeys_static_derivative=False,
)

MODERN = Release(
    name="modern",
    modern=True,
    conventions=Conventions(
        inclusive_limits=True,
        keep_best_training=True,
        mean_curvature=True,
        refuse_singular=True,
        fresh_evidence=True,
        summed_absolute_gradient=False,
        report_mean_gradient=True,
        revised_searches=True,
    ),
    trainer_defaults=trainer_defaults.MODERN,
    unmet_goal="",
    jacobian_performances={"trainlm": ("mse", "sse"), "trainbr": ("mse", "sse")},
    adapter="adaptwb",
    ignores_case=True,
    checks_on_assignment=True,
    allows_no_epochs=True,
    allows_nan=True,
    crops_weights=False,
    reports_constant_inputs=False,
    full_record=True,
    prints_by_default=False,
    division_ratios=(0.7, 0.15, 0.15),
    rounds_random_division=True,
    keeps_idle_processing=False,
    softmax_patternnet=True,
    trainbr_ignores_validation=False,
    obeys_static_derivative=False,
)

# Each of the two in between lists only how it differs from the next later release.
TOOLBOX_7 = MODERN._replace(
    name="7",
    conventions=MODERN.conventions._replace(mean_curvature=False),
    trainer_defaults=trainer_defaults.TOOLBOX_7,
    jacobian_performances={"trainlm": ("mse", "sse"), "trainbr": ("sse",)},
    keeps_idle_processing=True,
    softmax_patternnet=False,
    trainbr_ignores_validation=True,
    obeys_static_derivative=True,
)

TOOLBOX_6 = TOOLBOX_7._replace(
    name="6",
    conventions=TOOLBOX_7.conventions._replace(report_mean_gradient=False),
    trainer_defaults=trainer_defaults.TOOLBOX_6,
    jacobian_performances={"trainbr": ("sse",)},
    adapter="trains",
    division_ratios=(0.6, 0.2, 0.2),
    rounds_random_division=False,
)

RELEASES = {release.name: release for release in (TOOLBOX_4, TOOLBOX_6, TOOLBOX_7, MODERN)}


def current_release() -> Release:
    """The release that `use_release` chose, and toolbox 4 until then."""
    return current_session().release or TOOLBOX_4


def release_for_obsolete_form() -> Release:
    """The release of a network made in toolbox 4's way, such as ``newff(minmax(p), [3, 1])``."""
    return current_release()


def release_for_later_constructor(function: str, since: Release = TOOLBOX_7) -> Release:
    """The release of a network whose constructor came with `since`, such as `fitnet`.

    Toolbox 4 is the default, so it says nothing about such a network, which is then modern.
    """
    chosen = current_release()
    if chosen is TOOLBOX_4:
        return MODERN
    if chosen is TOOLBOX_6 and since is not TOOLBOX_6:
        warn(f"{title('6')} has no {function}, so this network follows {title(since.name)}.")
        return since
    return chosen


def release_for_ageless_constructor() -> Release:
    """The release of a network whose constructor every release has, such as `newrb`."""
    return current_session().release or MODERN


def release_that_saved(version: float) -> Release:
    """The release of a network that MATLAB saved, from its field ``version``."""
    if version >= 8:
        return MODERN
    return RELEASES.get(str(int(version)), TOOLBOX_4)  # toolbox 5 began with toolbox 4's defaults


def warns_of_obsolete_calls() -> bool:
    return current_session().warns_of_obsolete_calls


def use_release(release: str | int) -> None:
    """Choose which MATLAB to follow, and restart the random numbers as that one starts.

    Parameters
    ----------
    release : str or int
        The MATLAB that a paper names, such as ``"R2009b"`` or ``"MATLAB 7.0"``, or a toolbox:
        ``"4"`` (MATLAB 6.0 to 7.1), ``"6"`` (R2008a to R2010a), ``"7"`` (R2010b to R2012a) or
        ``"modern"`` (R2012b and later). Networks made from now on follow it, and each keeps its
        release for life. Under toolbox 4, the constructors that it lacked make modern networks.

    Examples
    --------
    >>> from nntoolbox import rand
    >>> use_release("R2009b")
    >>> round(rand(), 4)
    0.8147
    >>> use_release("4")
    >>> round(rand(), 4)
    0.9501
    """
    current_session().release = RELEASES[release_name(release, "use_release")]
    session.restart(current_release().modern)


def nntwarn(state: str = "on") -> None:
    """Switch the later releases' warning about obsolete forms, such as `newff`'s, on or off.

    Parameters
    ----------
    state : {"on", "off"}

    Examples
    --------
    >>> nntwarn("off")
    """
    if not isinstance(state, str) or state.lower() not in ("on", "off"):
        raise ValueError(f'nntwarn: expected "on" or "off", but got {state!r}.')
    current_session().warns_of_obsolete_calls = state.lower() == "on"
