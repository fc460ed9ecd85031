pinakes_folder(USES library)
