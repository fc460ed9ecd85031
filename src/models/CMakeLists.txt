find_library(onnxruntime onnxruntime REQUIRED)
pinakes_folder(USES core text net PACKAGES libhwy icu-uc icu-i18n tesseract LINKS ${onnxruntime})

include(${PROJECT_SOURCE_DIR}/cmake/silero.cmake)
set_source_files_properties(speech/voice.cpp PROPERTIES COMPILE_OPTIONS "--embed-dir=${silero_folder}")
