# The program's icon, version and manifest, and what it tells a laptop's drivers.

enable_language(RC)
set(resources "${PROJECT_SOURCE_DIR}/src/cli/windows")
configure_file("${resources}/volbake.rc.in" volbake.rc @ONLY)
# As a library of its own, it gets none of the C compiler's flags.
add_library(vb_resources OBJECT "${PROJECT_BINARY_DIR}/volbake.rc")
set_target_properties(vb_resources PROPERTIES COMPILE_OPTIONS "")
target_link_libraries(volbake PRIVATE vb_resources)
target_sources(volbake PRIVATE "${resources}/discrete_gpu.c")
# The import library of the program's exports must not take the name of the DLL's.
set_target_properties(volbake PROPERTIES IMPORT_SUFFIX .exe.a)
