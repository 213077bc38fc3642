/* The work that the kernels skip must make no difference to the picture. */
#include "shade/texture.h"
#include "support/random_scene.h"

#include <stdlib.h>
#include <string.h>

static void flat_texels_read_as_if_they_were_filtered(void **state)
{
    static uint8_t filtered[4 * STAGE_SIZE * STAGE_SIZE];
    static const int sizes[][2] = {{256, 256}, {256, 128}, {200, 228}, {192, 240}};
    stage *s = *state;
    random_source random = {7};
    stage_add(s, SHAPE_SPHERE);
    s->material.unlit = true;
    for (int i = 0; i < 8; i++) {
        toon_map *map = &s->material.base_map;
        *map = random_patchy_map(s, &random, sizes[i % 4][0], sizes[i % 4][1],
                                 i < 4 ? TOON_MIPS_STORED : TOON_MIPS_SRGB);
        toon_texture *texture = s->textures[s->texture_count - 1];
        const uint32_t *flats = texture->flats;
        assert_non_null(flats);
        s->frame.color_space = i < 4 ? TOON_COLOR_GAMMA : TOON_COLOR_LINEAR;
        for (int view = 0; view < 24; view++) {
            const float scale = exp2f(random_float(&random, -4, 1));
            s->material.uv_scale = (toon_vec2){scale, scale};
            s->material.uv_offset =
                (toon_vec2){random_float(&random, -1, 1), random_float(&random, -1, 1)};
            map->mip = (toon_mip_filter)(view % 3);
            map->wrap_u = (toon_wrap)(view % 4);
            texture->flats = NULL;
            stage_render(s);
            memcpy(filtered, s->pixels, sizeof filtered);
            texture->flats = flats;
            stage_render(s);
            assert_memory_equal(filtered, s->pixels, sizeof filtered);
        }
    }
}

/* A map with a transform finds the level of each pixel, and this offset is too small to move one.
 */
static void a_magnified_batch_reads_as_if_each_pixel_chose_its_level(void **state)
{
    (void)state;
    for (uint32_t seed = 0; seed < 48; seed++) {
        stage *s = random_plain_scene(seed);
        toon_map map = {.texture = s->textures[0], .minify = (toon_filter)(seed % 2)};
        uint64_t pictures[2];
        for (int k = 0; k < 2; k++) {
            map.offset.x = k ? 1e-30f : 0;
            for (int i = 0; i < s->material_count; i++) {
                s->materials[i].base_map = map;
            }
            pictures[k] = scene_fingerprint(s);
        }
        assert_int_equal(pictures[0], pictures[1]);
        stage_destroy(s);
    }
}

/* A bias that adds a black map changes no value, but leaves no triangle known to have one tone. */
static void triangles_of_one_tone_look_as_if_each_pixel_were_lit(void **state)
{
    static uint8_t each_pixel[4 * STAGE_SIZE * STAGE_SIZE];
    stage *s = *state;
    random_source random = {11};
    stage_add(s, SHAPE_SPHERE);
    s->material.bias.map = stage_map(s, 1, 1, (uint8_t[4]){0}, TOON_MIPS_NONE);
    for (int i = 0; i < 200; i++) {
        const float low = random_float(&random, 0.1f, 0.9f);
        s->material.banding =
            toon_banding_smoothstep(low, low + random_float(&random, -0.2f, 0.2f));
        s->material.banding.type = i % 5 ? TOON_BANDING_SMOOTHSTEP : TOON_BANDING_NONE;
        s->material.half_lambert = (toon_half_lambert)(i % 3);
        s->material.bias.value = random_float(&random, -0.2f, 0.2f);
        s->material.sss_color = (toon_rgb){0.5f, 0.5f, 0.5f};
        s->material.second_shade = (toon_second_shade){{(float)(i % 2), 1, 1}, 0.55f, 0.6f};
        s->frame.lights[0].vector = random_vec3(&random, -1, 1);
        s->material.bias.source = TOON_CONTROL_MAP;
        stage_render(s);
        memcpy(each_pixel, s->pixels, sizeof each_pixel);
        s->material.bias.source = TOON_CONTROL_CONSTANT;
        stage_render(s);
        assert_memory_equal(each_pixel, s->pixels, sizeof each_pixel);
    }
}

/* The same black map sends a style's shader the long way. That takes a gradient between two pixels
 * and not at one, so a few of the pixels that an edge crosses differ. */
static void cel_lighting_agrees_with_the_general_one(void **state)
{
    static uint8_t general[4 * STAGE_MAX_PIXELS];
    stage *s = *state;
    random_source random = {5};
    s->target.width = s->target.height = 160;
    s->frame.camera = (toon_camera){.eye = {0, 0, 4}, .fov_y = 30};
    stage_add(s, SHAPE_SPHERE)->transform = place(0, 0, 0, 0.9f);
    stage_add(s, SHAPE_SPHERE)->transform = place(0.3f, 0.2f, 1.3f, 0.25f);
    toon_material *m = &s->material;
    m->bias.map = stage_map(s, 1, 1, (uint8_t[4]){0}, TOON_MIPS_NONE);
    m->antialias = true;
    m->base_color = (toon_rgba){0.6f, 0.6f, 0.6f, 1};
    m->sss_color = (toon_rgb){0.3f, 0.3f, 0.3f};
    m->rim.color = m->specular.color = (toon_rgb){0.2f, 0.2f, 0.2f};
    m->second_shade = (toon_second_shade){{0.5f, 1, 1}, 0.55f, 0.56f};
    for (int i = 0; i < 27; i++) {
        const float low = random_float(&random, 0.55f, 0.8f);
        m->banding = toon_banding_smoothstep(low, low + random_float(&random, -0.05f, 0.1f));
        m->banding.type = i % 4 ? TOON_BANDING_SMOOTHSTEP : TOON_BANDING_STEP;
        m->rim.banding = toon_banding_step(random_float(&random, 0.2f, 0.5f));
        m->half_lambert = (toon_half_lambert)(i % 3);
        m->specular.stretch = i % 5 ? 0 : 0.88f;
        m->bias.value = random_float(&random, -0.02f, 0.02f);
        s->frame.lights[0].vector = random_vec3(&random, 0, 1);
        s->frame.lights[0].shadows = i % 2;
        m->bias.source = TOON_CONTROL_MAP;
        stage_render(s);
        memcpy(general, s->pixels, sizeof general);
        m->bias.source = TOON_CONTROL_CONSTANT;
        stage_render(s);
        int differing = 0;
        for (size_t at = 0; at < sizeof general; at += 4) {
            differing += abs(s->pixels[at] - general[at]) > 2;
        }
        assert_in_range(differing, 0, STAGE_MAX_PIXELS / 200);
    }
}

/* The kernels have polynomials in place of the sRGB curve. */
static void every_byte_is_decoded_and_encoded_by_the_curve(void **state)
{
    stage *s = *state;
    uint8_t texels[256][4];
    for (int i = 0; i < 256; i++) {
        memset(texels[i], i, 4);
    }
    stage_add(s, SHAPE_QUAD);
    s->target.width = s->target.height = 16;
    s->frame.color_space = TOON_COLOR_LINEAR;
    s->material.unlit = true;
    s->material.base_map = stage_map(s, 16, 16, texels[0], TOON_MIPS_NONE);
    s->material.base_map.magnify = TOON_FILTER_NEAREST;
    s->material.base_color.g = 0.735357f; /* Half the light. */
    stage_render(s);
    for (int i = 0; i < 256; i++) {
        const double stored = i / 255.0;
        const double half =
            (stored <= 0.04045 ? stored / 12.92 : pow((stored + 0.055) / 1.055, 2.4)) / 2;
        const double level =
            255 * (half <= 0.0031308 ? half * 12.92 : 1.055 * pow(half, 1 / 2.4) - 0.055);
        assert_int_equal(s->pixels[4 * i], i);
        assert_true(fabs(s->pixels[4 * i + 1] - level) < 0.75);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        stage_test(flat_texels_read_as_if_they_were_filtered),
        cmocka_unit_test(a_magnified_batch_reads_as_if_each_pixel_chose_its_level),
        stage_test(triangles_of_one_tone_look_as_if_each_pixel_were_lit),
        stage_test(cel_lighting_agrees_with_the_general_one),
        stage_test(every_byte_is_decoded_and_encoded_by_the_curve),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
