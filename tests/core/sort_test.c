#include "base/sort.h"
#include "support/random.h"
#include "support/test.h"

#include <float.h>
#include <math.h>

static void keys_rise_and_equal_ones_keep_their_order(void **state)
{
    (void)state;
    enum {
        MOST = 3000
    };
    static toon_sort_item items[2 * MOST];
    static uint32_t keys[MOST];
    random_source random = {9};
    for (uint32_t count = 0; count <= MOST; count = 2 * count + 1) {
        for (uint32_t i = 0; i < count; i++) {
            /* Three values of each byte, so that every byte decides and many keys tie. */
            for (int byte = 0; byte < 4; byte++) {
                keys[i] = keys[i] << 8 | (uint32_t)random_below(&random, 3) * 255 / 2;
            }
            items[i] = (toon_sort_item){keys[i], i};
        }
        toon_sort(items, count);
        for (uint32_t i = 0; i < count; i++) {
            assert_true(items[i].index < count && items[i].key == keys[items[i].index]);
            assert_true(i == 0 || items[i - 1].key < items[i].key ||
                        (items[i - 1].key == items[i].key && items[i - 1].index < items[i].index));
        }
    }
}

static void a_numbers_key_sorts_as_it_does(void **state)
{
    (void)state;
    const float rising[] = {-INFINITY, -2, -1.5f, -FLT_MIN, 0, FLT_MIN, 1.5f, 2, INFINITY};
    for (size_t i = 1; i < sizeof rising / sizeof *rising; i++) {
        assert_true(toon_sort_key(rising[i - 1]) < toon_sort_key(rising[i]));
    }
    assert_int_equal(toon_sort_key(-0.0f), toon_sort_key(0));
    assert_true(toon_sort_key(-INFINITY) >= 1U << 22 && ~toon_sort_key(INFINITY) >= 1U << 22);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(keys_rise_and_equal_ones_keep_their_order),
        cmocka_unit_test(a_numbers_key_sorts_as_it_does),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
