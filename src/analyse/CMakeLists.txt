pinakes_folder(USES decode models text)
# Their loops over pixels are vectorised only at this level.
set_source_files_properties(captions/strokes.cpp video/likeness.cpp PROPERTIES COMPILE_OPTIONS -O3)
