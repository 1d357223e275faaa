"""The functions that make networks. Each is a short recipe that returns a model."""
