pinakes_folder(USES pipeline PACKAGES icu-uc)
