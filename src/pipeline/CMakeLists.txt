pinakes_folder(USES analyse search catalogue jobs)
