pinakes_folder(USES store text decode)
