"""``makedist``: a distribution with its parameters, for ``random``."""

from nntoolbox.matlab.core import MatlabError, MatlabObject, Value, as_scalar, builtin
from nntoolbox.matlab.library.options import name_values, one_of, split_pairs

# Each distribution's parameters in order, with their defaults.
_PARAMETERS = {
    "Normal": {"mu": 0.0, "sigma": 1.0},
    "Uniform": {"Lower": 0.0, "Upper": 1.0},
    "Exponential": {"mu": 1.0},
    "Lognormal": {"mu": 0.0, "sigma": 1.0},
    "Weibull": {"A": 1.0, "B": 1.0},
    "Gamma": {"a": 1.0, "b": 1.0},
    "Beta": {"a": 1.0, "b": 1.0},
    "Binomial": {"N": 1.0, "p": 0.5},
    "Poisson": {"lambda": 1.0},
}


class Distribution(MatlabObject):
    """What ``makedist`` gives."""

    def __init__(self, name: str, parameters: dict[str, float]) -> None:
        self.name, self.parameters = name, parameters
        self.class_name = f"prob.{name}Distribution"

    def field(self, name: str) -> Value:
        fields = {"DistributionName": self.name, **self.parameters}
        return fields[name] if name in fields else super().field(name)

    def disp_text(self) -> str:
        lines = [f"    {name} = {value:g}\n" for name, value in self.parameters.items()]
        return f"  {self.name} distribution\n{''.join(lines)}"


@builtin
def makedist(family: Value, *more: Value) -> Distribution:
    """A distribution, with its parameters given in order or by name."""
    name = one_of("makedist", family, *_PARAMETERS)
    in_order, pairs = split_pairs(more)
    defaults = _PARAMETERS[name]
    if len(in_order) > len(defaults):
        raise MatlabError(f"makedist: the parameters of '{name}' are {' and '.join(defaults)}.")
    given = name_values("makedist", pairs, **defaults | dict(zip(defaults, in_order, strict=False)))
    parameters = {each: as_scalar(value) for each, value in given.items()}
    if name == "Uniform" and not parameters["Lower"] < parameters["Upper"]:
        raise MatlabError("makedist: Lower must be less than Upper.")
    return Distribution(name, parameters)
