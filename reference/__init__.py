"""Plain, literal versions of the equations, which tests and benchmarks hold the package to."""
