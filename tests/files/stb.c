/* An application's own stb_image, with its global symbols: the library's copy must not clash. */
#define STB_IMAGE_IMPLEMENTATION
#define STBI_ONLY_PNG
#define STBI_NO_LINEAR
#ifdef __clang_analyzer__
#undef STB_IMAGE_IMPLEMENTATION
#endif
#include <stb_image.h>
