pinakes_folder(PACKAGES libswscale libavutil libcrypto spdlog)
target_link_libraries(core PUBLIC Boost::json)
