pinakes_folder(USES pipeline)
