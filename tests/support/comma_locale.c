#include "support/comma_locale.h"

#include "support/test.h"

#include <locale.h>

int enter_comma_locale(void **state)
{
    (void)state;
    enter_locale("comma", "tr_TR", "ISO-8859-9");
    assert_string_equal(localeconv()->decimal_point, ",");
    return 0;
}

int leave_comma_locale(void **state)
{
    (void)state;
    return setlocale(LC_ALL, "C") ? 0 : 1;
}
