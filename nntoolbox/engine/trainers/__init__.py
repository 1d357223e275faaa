"""The training methods, a file each. `loop.Method` says what a method is."""

# Usual settings of all the methods, with which compiled code is tried against NumPy.
EXAMPLE_SETTINGS = {
    "learning_rate": 0.05,
    "momentum": 0.9,
    "rate_increase": 1.05,
    "rate_decrease": 0.7,
    "max_rise": 1.04,
    "initial_step": 0.07,
    "step_increase": 1.2,
    "step_decrease": 0.5,
    "max_step": 50,
    "min_step": 1e-6,
    "damping": 0.5,
    "damping_decrease": 0.5,
    "damping_increase": 10,
    "max_damping": 1e10,
    "probe_length": 0.01,
    "search": 0,
    "sufficient_decrease": 0.001,
    "flatness": 0.1,
    "tolerance_scale": 20,
    "margin": 0.1,
    "least_shrink": 0.1,
    "most_shrink": 0.5,
}
