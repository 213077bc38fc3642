/* The one reader of decimal numbers. */
#include "base/text.h"
#include "support/random.h"
#include "support/test.h"

#include <stdio.h>
#include <stdlib.h>

static void up_to_15_digits_round_as_the_c_library_does(void **state)
{
    (void)state;
    random_source random = {1};
    for (int i = 0; i < 2000; i++) {
        char text[80];
        snprintf(text, sizeof text, "%.*fe%d", random_below(&random, 13),
                 (double)random_float(&random, -999, 999), random_below(&random, 100) - 50);
        double number = 0;
        assert_ptr_equal(toon_text_decimal(toon_text_of(text), false, &number), strchr(text, 0));
        assert_true(number == strtod(text, NULL));
    }
}

static void a_number_ends_where_its_form_does(void **state)
{
    (void)state;
    static const struct {
        const char *text;
        bool comma;
        int length; /* 0 if it is no number. */
        double value;
    } cases[] = {
        {"-.5e3x", false, 5, -500},
        {"2.", false, 2, 2},
        {"2e+", false, 1, 2},
        {"1,5", false, 1, 1},
        {"1,5", true, 3, 1.5},
        {"1,e2", true, 1, 1},
        {".e2", false, 0, 0},
        {"-", false, 0, 0},
        {"1e-99999999999999999999", false, 23, 0},
    };
    for (size_t i = 0; i < sizeof cases / sizeof cases[0]; i++) {
        double number = 0;
        const char *end = toon_text_decimal(toon_text_of(cases[i].text), cases[i].comma, &number);
        assert_ptr_equal(end, cases[i].length ? cases[i].text + cases[i].length : NULL);
        assert_true(number == cases[i].value);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(up_to_15_digits_round_as_the_c_library_does),
        cmocka_unit_test(a_number_ends_where_its_form_does),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
