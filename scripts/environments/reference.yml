# For `./run test-reference`.
name: pinakes-reference
channels: [conda-forge, nodefaults]
dependencies:
  - python=3.11
  - pytest=9.1.1
  - pytorch=2.13.0=cpu*
  - torchvision=0.28.0=cpu*
  - transformers=5.17.0
  - timm=1.0.27
  - pillow=12.3.0
  - flite=2.3.0  # speaks the sentences that Whisper hears
