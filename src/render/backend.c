#include "render/backend.h"

#include "base/error.h"
#include "base/memory.h"

/* Each is defined by kernels.c, in a build that has that back end. */
extern const toon_kernels toon_kernels_scalar, toon_kernels_sse, toon_kernels_avx2,
    toon_kernels_avx512, toon_kernels_neon, toon_kernels_wasm;

#if defined(__x86_64__)
#define ON_X86(kernels, supported) ((supported) ? &(kernels) : NULL)
#define HAS(feature) __builtin_cpu_supports(feature)
#else
#define ON_X86(kernels, supported) NULL
#endif

#if defined(__aarch64__)
#define ON_ARM(kernels) &(kernels)
#else
#define ON_ARM(kernels) NULL
#endif

#if defined(__wasm__)
#define ON_WASM(kernels) &(kernels)
#else
#define ON_WASM(kernels) NULL
#endif

typedef struct row {
    const char *name;
    const toon_kernels *kernels; /* NULL unless both this build and this CPU have them. */
} row;

/* Of those that one CPU has, a later row is faster. Past the last it is empty. */
static row row_of(toon_backend backend)
{
    const row rows[] = {
        [TOON_BACKEND_AUTO] = {"auto", NULL},
        [TOON_BACKEND_SCALAR] = {"scalar", &toon_kernels_scalar},
        [TOON_BACKEND_SSE] = {"sse", ON_X86(toon_kernels_sse, HAS("sse4.1"))},
        [TOON_BACKEND_AVX2] = {"avx2", ON_X86(toon_kernels_avx2, HAS("avx2") && HAS("bmi2"))},
        [TOON_BACKEND_AVX512] = {"avx512",
                                 ON_X86(toon_kernels_avx512,
                                        HAS("avx512bw") && HAS("avx512dq") && HAS("avx512vl"))},
        [TOON_BACKEND_NEON] = {"neon", ON_ARM(toon_kernels_neon)},
        [TOON_BACKEND_WASM] = {"wasm", ON_WASM(toon_kernels_wasm)},
    };
    return (size_t)backend < TOON_COUNT_OF(rows) ? rows[backend] : (row){0};
}

const char *toon_backend_name(toon_backend backend)
{
    return row_of(backend).name;
}

bool toon_backend_available(toon_backend backend)
{
    return backend == TOON_BACKEND_AUTO || row_of(backend).kernels;
}

static toon_backend fastest(void)
{
    toon_backend found = TOON_BACKEND_SCALAR;
    for (toon_backend each = found; row_of(each).name; each++) {
        found = row_of(each).kernels ? each : found;
    }
    return found;
}

toon_status toon_backend_select(toon_backend *backend, toon_kernels *out, toon_error *err)
{
    *backend = *backend == TOON_BACKEND_AUTO ? fastest() : *backend;
    const row chosen = row_of(*backend);
    if (!chosen.name) {
        return toon_fail(err, TOON_ERROR_ARGUMENT, "backend is %d, not a toon_backend",
                         (int)*backend);
    }
    if (!chosen.kernels) {
        return toon_fail(err, TOON_ERROR_UNSUPPORTED,
                         "backend: this CPU or build has no %s; use auto", chosen.name);
    }
    *out = *chosen.kernels;
    return TOON_OK;
}
