/* A locale that breaks careless parsers. */
#ifndef TOON_TESTS_COMMA_LOCALE_H
#define TOON_TESTS_COMMA_LOCALE_H

#include "support/system.h"

/* A test that runs in Turkish, where 1.5 is "1,5" and "I" is not the capital of "i". */
#define comma_locale_test(test)                                                                    \
    cmocka_unit_test_setup_teardown(test, enter_comma_locale, leave_comma_locale)

int enter_comma_locale(void **state);
int leave_comma_locale(void **state);

#endif
