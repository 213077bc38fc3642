/* Filling in a toon_error. */
#ifndef TOON_BASE_ERROR_H
#define TOON_BASE_ERROR_H

#include <toonrast/base.h>

#include <stdarg.h>

#ifdef __MINGW32__
#define TOON_PRINTF(text, first) __attribute__((format(gnu_printf, text, first)))
#else
#define TOON_PRINTF(text, first) __attribute__((format(printf, text, first)))
#endif

/* Returns from the calling function unless `call` gives TOON_OK. */
#define TOON_TRY(call)                                                                             \
    do {                                                                                           \
        const toon_status tried = (call);                                                          \
        if (tried != TOON_OK) {                                                                    \
            return tried;                                                                          \
        }                                                                                          \
    } while (0)

/* Writes the status and a printf message to `err`, which may be NULL, and yields the status. It is
 * a macro so that the compiler and the analyser see which status comes back. */
#define toon_fail(err, status, ...)                                                                \
    (toon_error_set(err, status, __VA_ARGS__), (toon_status)(status))

#define toon_fail_memory(err) toon_fail(err, TOON_ERROR_MEMORY, "out of memory")

/* The arguments may include err->message itself. */
void toon_error_set(toon_error *err, toon_status status, const char *format, ...) TOON_PRINTF(3, 4);
void toon_error_vset(toon_error *err, toon_status status, const char *format, va_list arguments)
    TOON_PRINTF(3, 0);

/* Puts "PLACE: " before the message of a call that failed; does nothing for TOON_OK. Returns
 * `status`. */
toon_status toon_error_at(toon_error *err, toon_status status, const char *format, ...)
    TOON_PRINTF(3, 4);

/* Says that the whole message so far is the cause of a fault in `parent` followed by `key`. */
void toon_error_set_key(toon_error *err, const char *parent, const char *key);

/* Returns TOON_ERROR_CANCELLED if the caller wants to stop. */
toon_status toon_check_cancel(const toon_cancel *cancel, toon_error *err);

#endif
