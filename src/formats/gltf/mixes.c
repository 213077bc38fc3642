#include "formats/gltf/mixes.h"

#include "base/maths.h"
#include "formats/gltf/fields.h"

#include <string.h>

/* The share of what lies behind that the clearest glass shows. With more it would vanish, as it
 * neither reflects nor refracts. */
static const float clearest = 0.75f;

/* Nothing but a metal has a specular colour above this. */
static const float dullest_metal = 0.15f;

static float brightest(const float color[3])
{
    return toon_max(color[0], toon_max(color[1], color[2]));
}

/* A metal is bright in specular and dark in diffuse. Both are asked for, as many files leave the
 * specular colour at its default of white. */
static void add_metal(float diffuse[3], const float specular[3])
{
    const float shine = brightest(specular);
    if (shine <= dullest_metal || 4 * brightest(diffuse) >= shine) {
        return;
    }
    const float metal =
        (1 - 4 * brightest(diffuse) / shine) * toon_min(shine / dullest_metal - 1, 1);
    for (size_t i = 0; i < 3; i++) {
        diffuse[i] += metal * specular[i];
    }
}

static uint8_t nearest_byte(const float light[256], float value)
{
    size_t below = 0;
    for (size_t step = 128; step > 0; step /= 2) {
        below += light[below + step] + light[below + step - 1] <= 2 * value ? step : 0;
    }
    return (uint8_t)below;
}

static void mix_metal(const void *context, uint8_t texel[4], const uint8_t overlay[4])
{
    const toon_gltf_mix *m = context;
    float color[3];
    float specular[3];
    for (size_t i = 0; i < 3; i++) {
        color[i] = m->light[texel[i]] * m->recipe.diffuse[i];
        specular[i] = m->light[overlay[i]] * m->recipe.factor[i];
    }
    add_metal(color, specular);
    for (size_t i = 0; i < 3; i++) {
        texel[i] = color[i] == m->light[texel[i]] ? texel[i] : nearest_byte(m->light, color[i]);
    }
}

/* The factors are the transmission, and 1 if the base map's own alpha counts. */
static void mix_glass(const void *context, uint8_t texel[4], const uint8_t overlay[4])
{
    const float *factor = ((const toon_gltf_mix *)context)->recipe.factor;
    const float alpha = factor[1] > 0 ? (float)texel[3] : 255;
    texel[3] = (uint8_t)(alpha * (1 - clearest * factor[0] * (float)overlay[0] / 255) + 0.5f);
}

static void read_specular_glossiness(toon_surface *s, const json_t *json, float color[4])
{
    toon_gltf *g = s->g;
    toon_mix_recipe recipe = {.mix = mix_metal, .factor = {1, 1, 1}};
    toon_gltf_numbers(g, json, "diffuseFactor", color, 4);
    toon_gltf_numbers(g, json, "specularFactor", recipe.factor, 3);
    const json_t *diffuse = toon_gltf_object(g, json, "diffuseTexture");
    const json_t *specular = toon_gltf_object(g, json, "specularGlossinessTexture");
    const float *factor = recipe.factor;
    const float grey = toon_min(factor[0], toon_min(factor[1], factor[2]));

    /* Under a plain grey, the dark parts of a diffuse map are paint. */
    if (brightest(factor) - (specular ? 0 : grey) > dullest_metal && (diffuse || specular)) {
        memcpy(recipe.diffuse, color, sizeof recipe.diffuse);
        s->material.base_map = toon_surface_mixed_map(s, diffuse, specular, recipe);
        if (s->material.base_map.texture) {
            color[0] = color[1] = color[2] = 1;
        }
        return;
    }
    s->material.base_map = toon_surface_map(s, json, "diffuseTexture", TOON_TEXELS_COLOR);
    add_metal(color, factor);
}

static void read_metallic_roughness(toon_surface *s, const json_t *json, float color[4])
{
    toon_gltf *g = s->g;
    const json_t *pbr = toon_gltf_object(g, json, "pbrMetallicRoughness");
    const json_t *glass = toon_gltf_extension(g, json, "KHR_materials_transmission");
    toon_gltf_numbers(g, pbr, "baseColorFactor", color, 4);
    float clear = toon_clamp(toon_gltf_number(g, glass, "transmissionFactor", 0), 0, 1);
    if (glass && !toon_gltf_object(g, pbr, "metallicRoughnessTexture")) {
        clear *= 1 - toon_clamp(toon_gltf_number(g, pbr, "metallicFactor", 0), 0, 1);
    }
    if (clear == 0 || s->mtoon || s->material.unlit) {
        s->material.base_map = toon_surface_map(s, pbr, "baseColorTexture", TOON_TEXELS_COLOR);
        return;
    }
    const bool own_alpha = s->material.alpha != TOON_ALPHA_OPAQUE;
    const json_t *base = toon_gltf_object(g, pbr, "baseColorTexture");
    const json_t *where = toon_gltf_object(g, glass, "transmissionTexture");
    s->material.alpha = TOON_ALPHA_BLEND;
    color[3] = own_alpha ? color[3] : 1;
    if (base || where) {
        const toon_mix_recipe recipe = {.mix = mix_glass, .factor = {clear, own_alpha ? 1 : 0}};
        s->material.base_map = toon_surface_mixed_map(s, base, where, recipe);
    }
    color[3] *= s->material.base_map.texture ? 1 : 1 - clearest * clear;
}

void toon_surface_read_base(toon_surface *s, const json_t *json)
{
    static const char *const names[] = {"OPAQUE", "MASK", "BLEND", NULL};
    static const toon_alpha modes[] = {TOON_ALPHA_OPAQUE, TOON_ALPHA_MASK, TOON_ALPHA_BLEND};
    s->material.alpha = modes[toon_gltf_choice(s->g, json, "alphaMode", names)];
    s->material.alpha_cutoff = toon_gltf_number(s->g, json, "alphaCutoff", 0.5f);

    float color[] = {1, 1, 1, 1};
    const json_t *older = toon_gltf_extension(s->g, json, "KHR_materials_pbrSpecularGlossiness");
    if (older) {
        read_specular_glossiness(s, older, color);
    } else {
        read_metallic_roughness(s, json, color);
    }
    toon_surface_set_base(s, color);
}
