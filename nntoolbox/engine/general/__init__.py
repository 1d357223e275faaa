"""The passes for any graph: simulation, and the gradient and Jacobian through time.

Unlike the rest of the engine, these keep each sample in a *row*: row ``step * series + q`` belongs
to series q. A time series has one sample a step, and so its neurons must fill the SIMD vectors.
A delay of d steps is then a shift by ``d * series`` rows.
"""
