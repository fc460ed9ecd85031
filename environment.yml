# The compiler and every library that the product needs. `./run` makes this environment.
name: pinakes
channels: [conda-forge, nodefaults]
dependencies:
  - gxx=15.3.0
  - cmake=4.4.4
  - ninja=1.13.2
  - ccache=4.14
  - mold=2.40.4
  - pkg-config=0.29.2
  - pip  # fetches the package in requirements.txt
  - onnxruntime-cpp=1.24.2=*cpu*
  - ffmpeg=8.1.1=gpl*
  - libvips=8.18.2
  - libraw=0.22.2
  - exiv2=0.28.8
  - poppler=26.05.0
  - tesseract=5.5.3
  - libboost-devel=1.91.0
  - libsqlite=3.54.1
  - libcurl=8.23.0
  - icu=78.3
  - libhwy=1.4.0
  - xapian-core=2.0.0  # for its Snowball stemmer
  - cli11=2.7.2
  - spdlog=1.17.0
  - openssl=3.6.5
  - xxhash=0.8.3
  - gtest=1.17.0
  - gmock=1.17.0
  # libvips's pkg-config file asks for these four.
  - glib=2.90.0
  - expat=2.8.5
  - zlib=1.3.2
  - liblzma-devel=5.8.3
