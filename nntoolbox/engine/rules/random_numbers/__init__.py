"""The caller's random stream, continued inside the driver.

The driver reads `uniforms`. `supply` lends it the state of the caller's generator, and hands the
state back after the run. `twister` and `subtract_with_borrow` are MATLAB's two usual generators.
"""
