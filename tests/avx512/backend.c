/* The library's choice of back end, on a CPU that claims AVX-512 besides what it has. */
#include <string.h>

/* NOLINTNEXTLINE(bugprone-reserved-identifier) */
#define __builtin_cpu_supports(name) (strstr(name, "avx512") || __builtin_cpu_supports(name))

#include "render/backend.c"
