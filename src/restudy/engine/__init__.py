"""Runs notebooks: kernels, the run cache, sweeps and validation. It knows no subject."""
