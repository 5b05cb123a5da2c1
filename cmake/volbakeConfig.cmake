# find_package(volbake) gives the program volbake::volbake, the libraries volbake::library (shared)
# and volbake::static, and the function volbake_add_volume().
include("${CMAKE_CURRENT_LIST_DIR}/volbakeTargets.cmake")
include("${CMAKE_CURRENT_LIST_DIR}/volbakeAddVolume.cmake")
