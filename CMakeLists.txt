cmake_minimum_required(VERSION 3.30)
project(pinakes VERSION 0.1.0 LANGUAGES CXX)

set(CMAKE_CXX_STANDARD 23)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_CXX_FLAGS_RELEASE "-O2 -DNDEBUG")
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_LINKER_TYPE MOLD)
add_compile_options(-Wall -Wextra -Wno-missing-field-initializers)
add_link_options(LINKER:--as-needed)

find_package(PkgConfig REQUIRED)
find_package(Boost CONFIG REQUIRED COMPONENTS json)
find_package(GTest CONFIG REQUIRED)

# A folder may use only the rows after its own.
set(PINAKES_ROWS
    "cli"
    "library"
    "pipeline"
    "analyse search"
    "catalogue index jobs"
    "decode models store"
    "text net"
    "core")
include(cmake/folders.cmake)
pinakes_add_folders()
add_subdirectory(tests/reference)
add_subdirectory(bench)
