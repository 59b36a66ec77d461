"""`python -m benchmarks.gpu`: agreement with the CPU, and speed, with no download and no Qt."""
