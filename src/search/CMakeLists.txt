pinakes_folder(USES index models text)
