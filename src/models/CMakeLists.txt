find_library(onnxruntime onnxruntime REQUIRED)
pinakes_folder(USES core text net PACKAGES libhwy sentencepiece icu-uc icu-i18n tesseract LINKS ${onnxruntime})
