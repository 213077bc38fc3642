# Cross-compiles for 64-bit Windows with mingw-w64.
set(CMAKE_SYSTEM_NAME Windows)
set(CMAKE_SYSTEM_PROCESSOR AMD64)
set(CMAKE_C_COMPILER x86_64-w64-mingw32-gcc)

# cglm's headers are portable, but the host's C library lies beside them: show the compiler cglm only.
set(CGLM_INCLUDE_DIR ${CMAKE_BINARY_DIR}/host-include CACHE PATH "The folder that holds cglm/")
file(MAKE_DIRECTORY ${CMAKE_BINARY_DIR}/host-include)
file(CREATE_LINK /usr/include/cglm ${CMAKE_BINARY_DIR}/host-include/cglm SYMBOLIC)
