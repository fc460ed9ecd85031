pinakes_folder(USES core text PACKAGES libavformat libavcodec libavutil libswscale libswresample vips libraw_r exiv2
                                       poppler-cpp icu-uc)
# The loops over every frame's pixels need the full vectoriser.
set_source_files_properties(recording/thumbnail.cpp PROPERTIES COMPILE_OPTIONS -O3)
pkg_get_variable(poppler_prefix poppler-cpp prefix)
set_source_files_properties(pdf.cpp PROPERTIES COMPILE_DEFINITIONS POPPLER_DATA="${poppler_prefix}/share/poppler")
