/* Packing rectangles into pages. */
#include "image/pack.h"
#include "support/random.h"
#include "support/test.h"

enum {
    MOST = 200
};

static bool are_apart(toon_rect a, toon_rect b, int gap)
{
    return a.page != b.page || a.x + a.width + gap <= b.x || b.x + b.width + gap <= a.x ||
           a.y + a.height + gap <= b.y || b.y + b.height + gap <= a.y;
}

static void pack(toon_rect *rects, int count, int gap, int limit)
{
    assert_ok(toon_pack(rects, (size_t)count, gap, limit, &(toon_allocator){0}, &err));
    for (int i = 0; i < count; i++) {
        assert_in_range(rects[i].x, 0, limit - rects[i].width);
        assert_in_range(rects[i].y, 0, limit - rects[i].height);
        for (int j = 0; j < i; j++) {
            assert_true(are_apart(rects[i], rects[j], gap));
        }
    }
}

static double fullness(const toon_rect *rects, int count)
{
    double area = 0;
    int width = 0;
    int height = 0;
    for (const toon_rect *r = rects; r < rects + count; r++) {
        area += r->width * r->height;
        width = r->x + r->width > width ? r->x + r->width : width;
        height = r->y + r->height > height ? r->y + r->height : height;
    }
    return area / width / height;
}

static void none_overlap_or_leave_their_page(void **state)
{
    (void)state;
    random_source random = {1};
    for (int round = 0; round < 100; round++) {
        toon_rect rects[MOST];
        const int count = 1 + random_below(&random, MOST);
        const int limit = 1 + random_below(&random, 300);
        const int largest = 1 + random_below(&random, limit);
        for (int i = 0; i < count; i++) {
            rects[i] = (toon_rect){.width = 1 + random_below(&random, largest),
                                   .height = 1 + random_below(&random, largest)};
        }
        pack(rects, count, random_below(&random, 4), limit);
    }
}

static void sprites_of_like_size_fill_three_quarters(void **state)
{
    (void)state;
    random_source random = {2};
    for (int count = 4; count < MOST; count += 1 + count / 8) {
        toon_rect rects[MOST];
        const int side = 2 + random_below(&random, 60);
        for (int i = 0; i < count; i++) {
            rects[i] = (toon_rect){.width = side + random_below(&random, side),
                                   .height = side + random_below(&random, side)};
        }
        pack(rects, count, 0, 16384);
        assert_true(fullness(rects, count) >= 0.75);
    }
}

/* Sixteen squares a pixel apart take 4 * side + 3 each way. At a side of 4 that is 71% full. */
static void equal_squares_make_a_square_with_gaps_if_it_can_spare_them(void **state)
{
    (void)state;
    for (int side = 4; side <= 30; side += 26) {
        toon_rect rects[16];
        for (int i = 0; i < 16; i++) {
            rects[i] = (toon_rect){.width = side, .height = side};
        }
        pack(rects, 16, 0, 4 * side + 3);
        assert_int_equal(rects[15].page, 0);
        assert_near(fullness(rects, 16), side == 4 ? 1 : 120.0 * 120 / (123 * 123), 1e-9);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(none_overlap_or_leave_their_page),
        cmocka_unit_test(sprites_of_like_size_fill_three_quarters),
        cmocka_unit_test(equal_squares_make_a_square_with_gaps_if_it_can_spare_them),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
