pinakes_folder(USES core)
