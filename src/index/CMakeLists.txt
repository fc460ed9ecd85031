pinakes_folder(USES core text PACKAGES libhwy libxxhash)
