"""Side-by-side timings: `python -m benchmarks`. They are never tests."""
