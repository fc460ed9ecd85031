pinakes_folder(USES decode models)
