find_package(CLI11 CONFIG REQUIRED)
pinakes_folder(USES library PACKAGES icu-uc LINKS CLI11::CLI11)
# It runs once, and takes half as long to compile this way.
set_source_files_properties(arguments.cpp PROPERTIES COMPILE_OPTIONS -O0)
target_compile_definitions(cli PRIVATE PINAKES_VERSION="${PROJECT_VERSION}")

add_executable(pinakes main.cpp)
target_link_libraries(pinakes PRIVATE cli)
set_target_properties(pinakes PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}")
