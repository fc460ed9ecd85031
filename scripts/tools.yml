# What the tests and linters need besides the product's own environment.
name: pinakes-tools
channels: [conda-forge, nodefaults]
dependencies:
  - python=3.11
  - pip
  - pytest=9.1.1
  - ruff=0.16.9
  - mypy=2.3.0
  - shellcheck=0.11.0
  - clang-tools=22.1.0
