pinakes_folder(USES core text)
