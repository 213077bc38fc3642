/* The colours are parted into groups, by splitting the worst group in two until there are enough
 * and then by Lloyd's rounds. Each group gives the palette one of its own members, not their mean,
 * so a flat tone keeps its exact value. */
#include "image/census.h"

#include "base/maths.h"
#include "base/sort.h"

#include <math.h>

enum {
    MOST_ROUNDS = 24,
    ROUNDS_BUDGET = 1 << 25, /* Distances to work out. */
    REGION_SIDE = 16,
};

void toon_census_init(toon_census *census)
{
    memset(census->places, 0, sizeof census->places);
    census->count = 0;
    census->clear = false;
}

static uint32_t *find_place(toon_census *census, uint32_t color)
{
    uint32_t slot = color * 0x9E3779B1U >> (32 - TOON_CENSUS_BITS);
    while (census->places[slot] && census->colors[census->places[slot] - 1].color != color) {
        slot = (slot + 1) % (1U << TOON_CENSUS_BITS);
    }
    return &census->places[slot];
}

static void tally(toon_census *census, uint32_t color)
{
    uint32_t *place = find_place(census, color);
    if (!*place && census->count >= TOON_CENSUS_EXACT) {
        color = (color & 0xFFF8F8F8U) | (color >> 5 & 0x070707U);
        place = find_place(census, color);
    }
    if (!*place) {
        census->colors[census->count] = (toon_tallied_color){.color = color};
        *place = ++census->count;
    }
    census->colors[*place - 1].count++;
}

void toon_census_add(toon_census *census, const toon_image *image, toon_matcher *within)
{
    for (int y = 0; y < image->height; y++) {
        for (int x = 0; x < image->width; x++) {
            const uint32_t color = toon_harden(toon_pixel_at(image, x, y));
            census->clear = census->clear || !color;
            if (color) {
                tally(census, within ? within->palette.colors[toon_match(within, color)] : color);
            }
        }
    }
}

static int region_of(uint32_t color)
{
    int region = 0;
    for (int i = 0; i < 3; i++) {
        region = region * REGION_SIDE + toon_byte_of(color, i) * REGION_SIDE / 256;
    }
    return region;
}

/* While entries are scarce, colours that are alike weigh only the root of their area together, so
 * that a robe does not take them all and leave none for a gem. With plenty, flat tones weigh more
 * than their area, as an error shows most in them. */
static void weigh(toon_census *census, int entries)
{
    const bool scarce = entries < TOON_PLENTY_OF_COLORS;
    toon_tallied_color *const end = census->colors + census->count;
    uint32_t areas[REGION_SIDE * REGION_SIDE * REGION_SIDE] = {0};
    for (const toon_tallied_color *each = census->colors; each < end; each++) {
        areas[region_of(each->color)] += each->count;
    }
    toon_tone_space space;
    toon_tone_space_init(&space, entries);
    for (toon_tallied_color *each = census->colors; each < end; each++) {
        each->tone = toon_tone_of(&space, each->color);
        const float area = (float)each->count;
        each->weight =
            scarce ? area / sqrtf((float)areas[region_of(each->color)]) : area * sqrtf(sqrtf(area));
        each->group = 0;
    }
}

typedef struct group {
    double weight, sums[3], squares[3];
    int members;
} group;

typedef struct grouping {
    group groups[TOON_MAX_COLORS];
    toon_tone centres[TOON_MAX_COLORS]; /* An empty group keeps its last. */
    int count;
} grouping;

static void join(grouping *all, const toon_tallied_color *color)
{
    group *to = &all->groups[color->group];
    to->members++;
    to->weight += color->weight;
    for (int axis = 0; axis < 3; axis++) {
        const double at = color->tone.axes[axis];
        to->sums[axis] += color->weight * at;
        to->squares[axis] += color->weight * at * at;
    }
}

static void find_centres(grouping *all)
{
    for (int i = 0; i < all->count; i++) {
        const group *each = &all->groups[i];
        for (int axis = 0; axis < 3 && each->members > 0; axis++) {
            all->centres[i].axes[axis] = (float)(each->sums[axis] / each->weight);
        }
    }
}

/* Cuts at its centre the group that is most spread along an axis. Where the mean error matters more
 * than the greatest, a heavy group goes sooner. */
static void split_worst(grouping *all, toon_census *census, bool favour_heavy)
{
    int worst = 0;
    int across = 0;
    double most = -INFINITY;
    for (int i = 0; i < all->count; i++) {
        const group *each = &all->groups[i];
        const double favour = favour_heavy ? sqrt(sqrt(each->weight)) : 1;
        for (int axis = 0; axis < 3 && each->members > 1; axis++) {
            const double spread =
                favour * (each->squares[axis] - each->sums[axis] * each->sums[axis] / each->weight);
            if (spread > most) {
                most = spread;
                worst = i;
                across = axis;
            }
        }
    }
    const int added = all->count++;
    const double middle = all->groups[worst].sums[across] / all->groups[worst].weight;
    all->groups[worst] = (group){0};
    for (toon_tallied_color *each = census->colors; each < census->colors + census->count; each++) {
        if (each->group == worst) {
            each->group = each->tone.axes[across] > middle ? added : worst;
            join(all, each);
        }
    }
    find_centres(all);
}

/* Moves each colour to the group whose centre is nearest. */
static void regroup(grouping *all, toon_census *census)
{
    memset(all->groups, 0, sizeof all->groups);
    for (toon_tallied_color *each = census->colors; each < census->colors + census->count; each++) {
        each->group = toon_nearest_tone(all->centres, all->count, each->tone);
        join(all, each);
    }
    find_centres(all);
}

/* Finds each group's member: a flat tone that is a third of it, or else the nearest to its centre,
 * a larger area counting as nearer. */
static void pick_members(const grouping *all, const toon_census *census,
                         const toon_tallied_color *picks[TOON_MAX_COLORS])
{
    float least[TOON_MAX_COLORS] = {0};
    for (const toon_tallied_color *each = census->colors; each < census->colors + census->count;
         each++) {
        const int i = each->group;
        const float gap = toon_tone_gap(each->tone, all->centres[i]) / sqrtf(each->weight);
        const bool rules = 3 * each->weight > all->groups[i].weight;
        const float rank = rules ? -each->weight : gap;
        if (!picks[i] || rank < least[i]) {
            picks[i] = each;
            least[i] = rank;
        }
    }
}

/* Of two that are less than `apart`, the one that stands for less is dropped. */
static void drop_twins(const grouping *all, const toon_tallied_color *picks[TOON_MAX_COLORS],
                       float apart)
{
    for (int i = 0; i < all->count; i++) {
        for (int j = 0; j < i && picks[i]; j++) {
            if (picks[j] && toon_tone_gap(picks[i]->tone, picks[j]->tone) < apart * apart) {
                picks[all->groups[i].weight > all->groups[j].weight ? j : i] = NULL;
            }
        }
    }
}

static toon_palette dark_to_light(const toon_tallied_color *const picks[TOON_MAX_COLORS])
{
    toon_sort_item order[2 * TOON_MAX_COLORS];
    toon_palette palette = {0};
    toon_tone_space oklab;
    toon_tone_space_init(&oklab, 1);
    for (int i = 0; i < TOON_MAX_COLORS; i++) {
        if (picks[i]) {
            const float lightness = toon_tone_of(&oklab, picks[i]->color).axes[0];
            order[palette.count++] = (toon_sort_item){toon_sort_key(lightness), picks[i]->color};
        }
    }
    toon_sort(order, (size_t)palette.count);
    for (int i = 0; i < palette.count; i++) {
        palette.colors[i] = order[i].index;
    }
    return palette;
}

toon_palette toon_census_choose(toon_census *census, int limit, float apart)
{
    if (census->count == 0) {
        tally(census, TOON_OPAQUE);
    }
    const int count = (int)census->count;
    const int wanted = toon_min_int(toon_max_int(limit - census->clear, 1), count);
    weigh(census, wanted);
    grouping all = {.count = 1};
    regroup(&all, census);
    while (all.count < wanted) {
        split_worst(&all, census, wanted >= TOON_FULL_PALETTE);
    }
    const int rounds = toon_min_int(1 + ROUNDS_BUDGET / (count * wanted), MOST_ROUNDS);
    for (int i = 0; i < rounds; i++) {
        regroup(&all, census);
    }
    const toon_tallied_color *picks[TOON_MAX_COLORS] = {0};
    pick_members(&all, census, picks);
    drop_twins(&all, picks, apart);
    toon_palette palette = dark_to_light(picks);
    palette.clear = census->clear;
    return palette;
}
