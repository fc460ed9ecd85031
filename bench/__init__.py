"""The benchmark. `./run bench` runs it."""
