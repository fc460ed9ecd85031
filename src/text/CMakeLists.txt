pinakes_folder(USES core PACKAGES icu-i18n icu-uc xapian-core)
