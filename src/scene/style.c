#include "scene/style.h"

#include "base/maths.h"
#include "base/memory.h"

#include <math.h>

/* What every style sets. Lengths are shares of the picture's shorter side. */
typedef struct style_recipe {
    const char *name;
    toon_rgb shade; /* Times the base colour. */
    toon_half_lambert half_lambert;
    float band_min, band_max;
    toon_second_shade second_shade;
    toon_rgb rim;    /* What it would add to a mid grey, untinted, as a colour picker shows it. */
    float rim_width; /* 0 for none. */
    float outline;   /* At least a pixel; 0 for none. */
    toon_rgb ink;
    float ink_tint;
    float crease_angle; /* 0 for none. */
    float halftone;     /* The same. */
    toon_rgb shine;     /* What a highlight adds to hair, as for `rim`. */
    bool shadows;
} style_recipe;

static const style_recipe recipes[] = {
    [TOON_STYLE_NONE] = {.name = "none"},
    [TOON_STYLE_CEL] =
        {
            .name = "cel",
            .shade = {0.85f, 0.79f, 0.87f},
            .band_min = 0.675f,
            .band_max = 0.68f,
            .second_shade = {{0.88f, 0.87f, 0.93f}, 0.52f, 0.525f},
            .rim = {0.2f, 0.18f, 0.15f},
            .rim_width = 1.0f / 200,
            .outline = 1.0f / 280,
            .ink = {0.32f, 0.24f, 0.3f},
            .ink_tint = 1,
            .shadows = true,
        },
    [TOON_STYLE_SOFT] =
        {
            .name = "soft",
            .shade = {0.8f, 0.71f, 0.8f},
            .half_lambert = TOON_HALF_LAMBERT_WRAPPED,
            .band_min = 0.52f,
            .band_max = 0.9f,
            .second_shade = {{0.88f, 0.9f, 1}, 0.2f, 0.55f},
            .rim = {0.13f, 0.11f, 0.1f},
            .rim_width = 1.0f / 150,
            .outline = 1.0f / 400,
            .ink = {0.6f, 0.5f, 0.56f},
            .ink_tint = 1,
        },
    [TOON_STYLE_COMIC] =
        {
            .name = "comic",
            .shade = {0.68f, 0.6f, 0.74f},
            /* The band starts far below any light value, so the deepest shadow still has dots. */
            .band_min = 0.1f,
            .band_max = 0.8f,
            .second_shade = {{0.86f, 0.86f, 0.92f}, 0.5f, 0.6f},
            .outline = 1.0f / 170,
            .ink = {0.05f, 0.04f, 0.07f},
            .crease_angle = 55,
            .halftone = 1.0f / 110,
            .shadows = true,
        },
    [TOON_STYLE_PIXEL] =
        {
            .name = "pixel",
            .shade = {0.8f, 0.74f, 0.84f},
            .band_min = 0.72f,
            .band_max = 0.72f,
            .second_shade = {{0.82f, 0.8f, 0.9f}, 0.53f, 0.53f},
            .ink = {0.16f, 0.1f, 0.19f},
        },
    [TOON_STYLE_ANIME] =
        {
            .name = "anime",
            /* The first shade is only the warm edge; the second, close behind, cools it. */
            .shade = {1, 0.72f, 0.75f},
            .band_min = 0.69f,
            .band_max = 0.693f,
            .second_shade = {{0.79f, 0.93f, 1.1f}, 0.635f, 0.69f},
            .rim = {0.36f, 0.3f, 0.24f},
            .rim_width = 1.0f / 170,
            .outline = 1.0f / 320,
            .ink = {0.45f, 0.26f, 0.34f},
            .ink_tint = 1,
            .shine = {0.2f, 0.18f, 0.16f},
            .shadows = true,
        },
};

const char *toon_style_name(toon_style style)
{
    return (size_t)style < TOON_COUNT_OF(recipes) ? recipes[style].name : NULL;
}

static const style_recipe *recipe_of(toon_style style)
{
    return style != TOON_STYLE_NONE && toon_style_name(style) ? &recipes[style] : NULL;
}

/* Rounded to a quarter, which reads well in a saved scene. */
static float pixels(float share, int width, int height, float least)
{
    return toon_max(roundf(share * (float)toon_min_int(width, height) * 4) / 4, least);
}

void toon_style_frame(toon_style style, int width, int height, toon_frame *frame)
{
    const style_recipe *recipe = recipe_of(style);
    if (!recipe) {
        return;
    }
    frame->light_count = 1;
    frame->lights[0] = toon_light_directional((toon_vec3){-0.56f, 0.5f, 0.68f});
    frame->lights[0].follows_camera = true;
    frame->lights[0].shadows = recipe->shadows;
    frame->ambient = (toon_rgb){0, 0, 0};
    frame->samples = style == TOON_STYLE_PIXEL ? 1 : 4;
    frame->supersample = 1;
    frame->lines = toon_frame_default().lines;
    frame->pixel_art = toon_frame_default().pixel_art;
    if (style == TOON_STYLE_PIXEL) {
        /* Lines fill whole pixels, and leave the inside of a small figure clear. */
        const toon_rgba ink = {recipe->ink.r, recipe->ink.g, recipe->ink.b, 1};
        frame->lines = (toon_lines){.width = 1, .color = ink, .crease_angle = 180};
        frame->pixel_art = (toon_pixel_art){
            .detail = toon_min_int(
                toon_max_int(1024 / toon_max_int(toon_max_int(width, height), 1), 1), 4),
            .outline = true,
            .colors = 32,
            .scale = 1,
        };
    }
}

static void tint_shadow(const style_recipe *recipe, toon_material *material)
{
    const toon_texture *painted = material->sss_map.texture;
    if (painted && painted != material->base_map.texture) {
        return;
    }
    const toon_rgba base = material->base_color;
    material->sss_map = material->base_map;
    material->sss_color =
        (toon_rgb){base.r * recipe->shade.r, base.g * recipe->shade.g, base.b * recipe->shade.b};
}

static void read_nearest(toon_map *map)
{
    map->magnify = map->minify = TOON_FILTER_NEAREST;
    map->mip = TOON_MIP_FILTER_NEAREST;
}

/* Leaves each pixel one of a few colours, and wholly there or not. */
static void harden(toon_material *material)
{
    material->antialias = false;
    read_nearest(&material->base_map);
    read_nearest(&material->sss_map);
    if (material->emission.map.texture) {
        read_nearest(&material->emission.map);
    }
    material->normal_map.scale = material->normal_map.map.texture ? 0 : 1;
    if (material->alpha == TOON_ALPHA_STORE || material->alpha == TOON_ALPHA_BLEND) {
        material->alpha = TOON_ALPHA_MASK;
        material->alpha_per_sample = true;
        /* Glass turns solid, and does not vanish. */
        material->alpha_cutoff = toon_max(material->base_color.a / 2, 0.01f);
    }
}

/* The glow that raises a mid grey by `step`. In linear space, light adds before it is encoded. */
static float glow_for(float step, toon_color_space space)
{
    const float grey = 0.45f;
    if (space != TOON_COLOR_LINEAR) {
        return step;
    }
    const float glow = toon_srgb_encode(toon_srgb_decode(grey + step) - toon_srgb_decode(grey));
    return roundf(glow * 100) / 100;
}

static toon_rgb glow_color(toon_rgb step, const toon_frame *frame)
{
    const toon_color_space space = frame->color_space;
    return (toon_rgb){glow_for(step.r, space), glow_for(step.g, space), glow_for(step.b, space)};
}

void toon_style_outline(const toon_styling *styling, toon_material *material)
{
    const style_recipe *recipe = recipe_of(styling->style);
    material->outline = toon_material_default().outline;
    /* Glass has an edge, but a blended image, such as smoke or a blush, has none. */
    if (recipe->outline > 0 &&
        !(material->alpha == TOON_ALPHA_BLEND && material->base_map.texture)) {
        /* A thumbnail needs a bolder line than its share. */
        const float least = toon_min(pixels(1.0f / 170, styling->width, styling->height, 1), 1.5f);
        material->outline = (toon_outline){
            .width = {.value = pixels(recipe->outline, styling->width, styling->height, least)},
            .color = recipe->ink,
            .light_mix = recipe->ink_tint,
            .method = TOON_OUTLINE_CONTOURS,
            .crease_angle = recipe->crease_angle,
        };
    }
}

void toon_style_hair(const toon_styling *styling, toon_material *material)
{
    const style_recipe *recipe = recipe_of(styling->style);
    if (recipe->shine.r > 0) {
        material->specular.color = glow_color(recipe->shine, styling->frame);
        material->specular.size = (toon_control){.value = 0.004f};
        material->specular.stretch = 0.88f;
    }
}

void toon_style_material(toon_style style, int width, int height, const toon_frame *frame,
                         toon_material *material)
{
    const style_recipe *recipe = recipe_of(style);
    if (!recipe) {
        return;
    }
    const toon_material plain = toon_material_default();
    tint_shadow(recipe, material);
    material->half_lambert = recipe->half_lambert;
    material->banding = toon_banding_smoothstep(recipe->band_min, recipe->band_max);
    material->antialias = true;
    material->second_shade = recipe->second_shade;

    material->rim = plain.rim;
    if (recipe->rim_width > 0) {
        material->rim.color = glow_color(recipe->rim, frame);
        material->rim.banding = toon_banding_smoothstep(0.62f, 0.68f);
        material->rim.width = pixels(recipe->rim_width, width, height, 1);
    }
    material->pattern = plain.pattern;
    if (recipe->halftone > 0) {
        const float size = pixels(recipe->halftone, width, height, 3);
        material->pattern = (toon_pattern){TOON_PATTERN_DOTS, size, 45, true};
        material->banding.type = TOON_BANDING_LINEARSTEP;
    }
    if (style == TOON_STYLE_PIXEL) {
        harden(material);
    }
    toon_style_outline(&(toon_styling){.style = style, .width = width, .height = height}, material);
}
