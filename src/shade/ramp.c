/* Ramps from colour stops. */
#include "base/error.h"
#include "base/maths.h"
#include "base/memory.h"

#include <toonrast/banding.h>

enum {
    WIDTH = 1024,
    GRADIENT_ROWS = 32
};

static toon_status check_desc(const toon_ramp_desc *desc, toon_error *err)
{
    if (!desc->stops || desc->stop_count == 0) {
        return toon_fail(err, TOON_ERROR_ARGUMENT, "stops: a ramp needs at least one");
    }
    if (!(desc->softness >= 0 && desc->softness <= 1)) {
        return toon_fail(err, TOON_ERROR_ARGUMENT, "softness is %g; use 0 to 1",
                         (double)desc->softness);
    }
    for (size_t i = 0; i < desc->stop_count; i++) {
        const float lowest = i > 0 ? desc->stops[i - 1].h : 0;
        if (!(desc->stops[i].h >= lowest && desc->stops[i].h <= 1)) {
            return toon_fail(err, TOON_ERROR_ARGUMENT,
                             "stops[%zu]: h is %g; use values that rise from 0 to 1", i,
                             (double)desc->stops[i].h);
        }
    }
    return TOON_OK;
}

static toon_vec3 color_of(const toon_ramp_stop *stop)
{
    return (toon_vec3){toon_clamp(stop->color.r, 0, 1), toon_clamp(stop->color.g, 0, 1),
                       toon_clamp(stop->color.b, 0, 1)};
}

/* What the stops give at each texel's centre. */
static void paint(const toon_ramp_desc *desc, toon_vec3 tones[WIDTH])
{
    const toon_ramp_stop *stop = desc->stops;
    const toon_ramp_stop *last = &desc->stops[desc->stop_count - 1];
    for (int x = 0; x < WIDTH; x++) {
        const float h = ((float)x + 0.5f) / WIDTH;
        while (stop < last && stop[1].h <= h) {
            stop++;
        }
        tones[x] = color_of(stop);
        if (desc->smooth && stop < last && h > stop->h) {
            const toon_vec3 change = toon_vec3_sub(color_of(stop + 1), tones[x]);
            tones[x] = toon_vec3_add(
                tones[x], toon_vec3_scale(change, (h - stop->h) / (stop[1].h - stop->h)));
        }
    }
}

/* Blurs with a parabola that spans `softness`, which turns a hard edge into a smoothstep. */
static void write_row(const toon_vec3 tones[WIDTH], float softness, uint8_t *row)
{
    const float radius = toon_max(softness * WIDTH / 2, 1);
    for (int x = 0; x < WIDTH; x++, row += 4) {
        toon_vec3 sum = {0, 0, 0};
        float total = 0;
        for (int step = -(int)radius; step <= (int)radius; step++) {
            const float weight = radius * radius - (float)(step * step);
            const int at = toon_min_int(toon_max_int(x + step, 0), WIDTH - 1);
            sum = toon_vec3_add(sum, toon_vec3_scale(tones[at], weight));
            total += weight;
        }
        row[0] = (uint8_t)(sum.x / total * 255 + 0.5f);
        row[1] = (uint8_t)(sum.y / total * 255 + 0.5f);
        row[2] = (uint8_t)(sum.z / total * 255 + 0.5f);
        row[3] = 255;
    }
}

toon_status toon_ramp_create(const toon_ramp_desc *desc, toon_texture **out, toon_error *err)
{
    *out = NULL;
    TOON_TRY(check_desc(desc, err));
    const int rows = desc->softness > 0 ? GRADIENT_ROWS : 1;
    uint8_t(*pixels)[4 * WIDTH] = toon_alloc(&desc->allocator, (size_t)rows, sizeof *pixels);
    if (!pixels) {
        return toon_fail_memory(err);
    }
    toon_vec3 tones[WIDTH];
    paint(desc, tones);
    for (int row = 0; row < rows; row++) {
        write_row(tones, desc->softness * (float)row / (GRADIENT_ROWS - 1), pixels[rows - 1 - row]);
    }
    const toon_texture_desc texture = {
        .image = {.pixels = (const uint8_t *)pixels, .width = WIDTH, .height = rows},
        .mips = TOON_MIPS_NONE,
        .allocator = desc->allocator,
    };
    const toon_status status = toon_texture_create(&texture, out, err);
    toon_free(&desc->allocator, pixels);
    return status;
}
