"""Measurements of speed and accuracy. `docs/performance.md` has the method and the figures."""
