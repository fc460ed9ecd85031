pinakes_folder(USES store)
