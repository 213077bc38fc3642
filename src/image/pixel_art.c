#include "image/pixel_art.h"

#include "base/error.h"
#include "base/maths.h"
#include "base/memory.h"

/* A palette is chosen from as many frames as hold so many pixels, within these bounds. */
enum {
    SURVEY_PIXELS = 1 << 24,
    FEWEST_SURVEYED = 12,
    MOST_SURVEYED = 2048,
};

/* In pixel art, two tones this near read as one with dirt on it. */
static const float TWINS = 0.04f;

void toon_keep_to_palette(toon_pixel_art *art, const toon_palette *palette, uint32_t *room)
{
    for (int i = 0; i < palette->count; i++) {
        room[i] = toon_swap_red_and_blue(palette->colors[i]);
    }
    art->palette = room;
    art->palette_count = palette->count;
}

static toon_status survey(const toon_frames *frames, toon_matcher *within, toon_census *census,
                          toon_error *err)
{
    const int affordable = SURVEY_PIXELS / (frames->width * frames->height);
    const int most = toon_min_int(toon_max_int(affordable, FEWEST_SURVEYED), MOST_SURVEYED);
    const int count = toon_min_int(frames->count, most);
    toon_census_init(census);
    for (int i = 0; i < count; i++) {
        toon_image frame;
        TOON_TRY(frames->get(frames->source, i * frames->count / count, &frame, err));
        toon_census_add(census, &frame, within);
    }
    return TOON_OK;
}

toon_status toon_reducer_init(toon_reducer *reducer, const toon_pixel_art *art,
                              const toon_frames *frames, toon_error *err)
{
    const int limit = art->colors > 0 ? art->colors : TOON_MAX_COLORS;
    toon_palette palette = {.count = art->palette_count};
    for (int i = 0; i < palette.count; i++) {
        palette.colors[i] = toon_swap_red_and_blue(art->palette[i]) | TOON_OPAQUE;
    }
    toon_matcher *given = palette.count > 0 ? &reducer->matcher : NULL;
    if (given && palette.count < limit) {
        palette.clear = true;
    } else {
        toon_matcher_init(&reducer->matcher, &palette);
        TOON_TRY(survey(frames, given, &reducer->census, err));
        if (!given || palette.count + reducer->census.clear > limit) {
            palette = toon_census_choose(&reducer->census, limit, art->detail > 0 ? TWINS : 0);
        }
    }
    toon_matcher_init(&reducer->matcher, &palette);
    return TOON_OK;
}

void toon_reduce(toon_reducer *reducer, const toon_pixel_art *art, const toon_image *image,
                 const toon_canvas *out)
{
    toon_recolor(&reducer->matcher, image, out);
    if (art->detail > 0) {
        toon_remove_specks(&reducer->matcher, out);
    }
}

static void enlarge(const toon_image *image, const toon_canvas *out)
{
    const int scale = out->width / image->width;
    for (int y = 0; y < out->height; y++) {
        for (int x = 0; x < out->width; x++) {
            out->pixels[y * out->width + x] = toon_pixel_at(image, x / scale, y / scale);
        }
    }
}

static toon_status get_frame(void *source, int index, toon_image *out, toon_error *err)
{
    const toon_art_filter *filter = source;
    TOON_TRY(filter->input.get(filter->input.source, index, out, err));
    if (filter->reducer) {
        toon_reduce(filter->reducer, &filter->art, out, &filter->reduced);
        *out = toon_canvas_image(&filter->reduced);
    }
    if (filter->enlarged.pixels) {
        enlarge(out, &filter->enlarged);
        *out = toon_canvas_image(&filter->enlarged);
    }
    return TOON_OK;
}

static bool create_canvas(const toon_allocator *allocator, const toon_frames *frames,
                          toon_canvas *out)
{
    const size_t pixels = (size_t)frames->width * (size_t)frames->height;
    *out = (toon_canvas){toon_alloc(allocator, pixels, 4), frames->width, frames->height};
    return out->pixels != NULL;
}

toon_status toon_filter_art(toon_art_filter *filter, toon_frames *out, toon_error *err)
{
    const toon_allocator *allocator = &filter->allocator;
    const int scale = toon_pixel_scale(&filter->art);
    *out = filter->input;
    out->width *= scale;
    out->height *= scale;
    out->get = get_frame;
    out->source = filter;
    if (scale > 1 && !create_canvas(allocator, out, &filter->enlarged)) {
        return toon_fail_memory(err);
    }
    if (out->palette || !toon_has_palette(&filter->art)) {
        return TOON_OK;
    }
    filter->reducer = toon_alloc(allocator, 1, sizeof *filter->reducer);
    if (!filter->reducer || !create_canvas(allocator, &filter->input, &filter->reduced)) {
        return toon_fail_memory(err);
    }
    out->palette = &filter->reducer->matcher.palette;
    return toon_reducer_init(filter->reducer, &filter->art, &filter->input, err);
}

void toon_art_filter_release(const toon_art_filter *filter)
{
    toon_free(&filter->allocator, filter->reducer);
    toon_free(&filter->allocator, filter->reduced.pixels);
    toon_free(&filter->allocator, filter->enlarged.pixels);
}
