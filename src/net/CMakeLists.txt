pinakes_folder(USES core PACKAGES libcurl)
