#include "render/backend.h"

#include "base/error.h"
#include "base/memory.h"

const char *toon_backend_name(toon_backend backend)
{
    static const char names[][8] = {"auto", "scalar", "sse", "avx2", "avx512", "neon"};
    return (size_t)backend < TOON_COUNT_OF(names) ? names[backend] : NULL;
}

typedef toon_kernels kernels_fn(void);

/* NULL unless both this build and this CPU have the back end. */
static kernels_fn *kernels_of(toon_backend backend)
{
    switch (backend) {
    case TOON_BACKEND_SCALAR:
        return toon_kernels_scalar;
#if defined(TOON_HAS_X86_KERNELS)
    case TOON_BACKEND_SSE:
        return __builtin_cpu_supports("sse4.1") ? toon_kernels_sse : NULL;
    case TOON_BACKEND_AVX2:
        return __builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi2") ? toon_kernels_avx2
                                                                                : NULL;
    case TOON_BACKEND_AVX512:
        return __builtin_cpu_supports("avx512bw") && __builtin_cpu_supports("avx512dq") &&
                       __builtin_cpu_supports("avx512vl")
                   ? toon_kernels_avx512
                   : NULL;
#elif defined(TOON_HAS_NEON_KERNELS)
    case TOON_BACKEND_NEON:
        return toon_kernels_neon;
#endif
    default:
        return NULL;
    }
}

bool toon_backend_available(toon_backend backend)
{
    return backend == TOON_BACKEND_AUTO || kernels_of(backend);
}

toon_status toon_backend_select(toon_backend *backend, toon_kernels *out, toon_error *err)
{
    if (!toon_backend_name(*backend)) {
        return toon_fail(err, TOON_ERROR_ARGUMENT, "backend is %d, not a toon_backend",
                         (int)*backend);
    }
    for (int i = TOON_BACKEND_NEON; *backend == TOON_BACKEND_AUTO; i--) {
        if (kernels_of((toon_backend)i)) {
            *backend = (toon_backend)i;
        }
    }
    kernels_fn *kernels = kernels_of(*backend);
    if (!kernels) {
        return toon_fail(err, TOON_ERROR_UNSUPPORTED,
                         "backend: this CPU or build has no %s; use auto",
                         toon_backend_name(*backend));
    }
    *out = kernels();
    return TOON_OK;
}
