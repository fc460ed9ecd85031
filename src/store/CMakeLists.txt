pinakes_folder(USES core PACKAGES sqlite3)
