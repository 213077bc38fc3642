/* cmocka, and the assertions that every test shares. */
#ifndef TOON_TESTS_TEST_H
#define TOON_TESTS_TEST_H

#include <toonrast/toonrast.h>

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

/* Unlike assert_float_equal(), it fails on NaN. */
#define assert_near(actual, expected, tolerance)                                                   \
    check_near(actual, expected, tolerance, __FILE__, __LINE__)

/* `call` passes &err, which the macro declares. */
#define assert_ok(call) assert_fails(call, TOON_OK, "")
#define assert_fails(call, status, part_of_message)                                                \
    do {                                                                                           \
        toon_error err = {0};                                                                      \
        check_status(call, &err, status, part_of_message, __FILE__, __LINE__);                     \
    } while (0)

void check_near(double actual, double expected, double tolerance, const char *file, int line);
void check_status(toon_status actual, const toon_error *err, toon_status expected, const char *part,
                  const char *file, int line);

#endif
