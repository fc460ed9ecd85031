# For `./run test` and `./run bench`.
name: pinakes-test
channels: [conda-forge, nodefaults]
dependencies:
  - python=3.11
  - pip
  - pytest=9.1.1
