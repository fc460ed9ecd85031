# For `./run lint` and `./run format`.
name: pinakes-lint
channels: [conda-forge, nodefaults]
dependencies:
  - python=3.11
  - ruff=0.16.9
  - mypy=2.3.0
  - shellcheck=0.11.0
  - clang-tools=22.1.0
  - clang-22=22.1.0  # holds the compiler's own headers, which clang-tidy needs
