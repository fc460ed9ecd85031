# Fetches the package that requirements.txt pins, and sets `silero_folder` to where its networks are.

set(requirements "${PROJECT_SOURCE_DIR}/requirements.txt")
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS "${requirements}")
file(SHA256 "${requirements}" pinned)
set(package "${PROJECT_BINARY_DIR}/silero/${pinned}")
set(silero_folder "${package}/silero_vad/data")

if(NOT EXISTS "${silero_folder}")
  find_program(python python REQUIRED)
  execute_process(
    COMMAND "${python}" -m pip download --quiet --disable-pip-version-check --no-deps --only-binary :all:
            --require-hashes --requirement "${requirements}" --dest "${package}"
    COMMAND_ERROR_IS_FATAL ANY)
  file(GLOB wheel "${package}/*.whl")
  file(ARCHIVE_EXTRACT INPUT "${wheel}" DESTINATION "${package}")
endif()
