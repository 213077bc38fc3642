/* VRM 0.x's materials, which are the properties of Unity shaders. */
#include "base/maths.h"
#include "base/memory.h"
#include "formats/vrm/vrm.h"

#include <math.h>
#include <string.h>

typedef struct unity {
    toon_surface *s;
    const json_t *floats, *vectors, *textures, *keywords;
} unity;

typedef struct shader {
    const char *name;
    toon_alpha alpha;
    bool depth_write;
} shader;

/* The first is MToon, whose properties decide its alpha. */
static const shader shaders[] = {
    {"VRM/MToon", TOON_ALPHA_OPAQUE, false},
    {"VRM/UnlitTexture", TOON_ALPHA_OPAQUE, false},
    {"VRM/UnlitCutout", TOON_ALPHA_MASK, false},
    {"VRM/UnlitTransparent", TOON_ALPHA_BLEND, false},
    {"VRM/UnlitTransparentZWrite", TOON_ALPHA_BLEND, true},
};

static const shader *find_shader(toon_gltf *g, const json_t *properties)
{
    const char *name = toon_gltf_text(g, properties, "shader", "");
    for (size_t i = 0; i < TOON_COUNT_OF(shaders); i++) {
        if (strcmp(shaders[i].name, name) == 0) {
            return &shaders[i];
        }
    }
    return NULL;
}

void toon_vrm0_decode_color(float *color, toon_bind_property property)
{
    for (size_t i = 0; i < 3 && property != TOON_BIND_EMISSION_COLOR; i++) {
        color[i] = (float)pow((double)toon_clamp(color[i], 0, toon_brightest(property)), 2.2);
    }
}

static float number(const unity *u, const char *key, float fallback)
{
    return toon_gltf_number(u->s->g, u->floats, key, fallback);
}

/* Reads over the default in `out`, and makes that linear. */
static void read_color(const unity *u, const char *key, toon_bind_property property, float *out)
{
    toon_gltf_numbers(u->s->g, u->vectors, key, out, property == TOON_BIND_BASE_COLOR ? 4 : 3);
    toon_vrm0_decode_color(out, property);
}

static toon_map plain_map(const unity *u, const char *key, toon_texels texels)
{
    return toon_surface_texture(u->s, toon_gltf_loose_index(u->s->g, u->textures, key, "textures"),
                                texels);
}

/* Every map takes the main texture's tiling. Unity's v points up, as ours does. */
static toon_map tiled_map(const unity *u, const char *key, toon_texels texels)
{
    toon_map map = plain_map(u, key, texels);
    float tiling[] = {0, 0, 1, 1};
    toon_gltf_numbers(u->s->g, u->vectors, "_MainTex", tiling, 4);
    map.offset = (toon_vec2){tiling[0], tiling[1]};
    map.scale = (toon_vec2){tiling[2], tiling[3]};
    return map;
}

static void read_surface(const unity *u)
{
    toon_gltf *g = u->s->g;
    toon_material *m = &u->s->material;
    if (toon_gltf_flag(g, u->keywords, "_ALPHABLEND_ON")) {
        m->alpha = TOON_ALPHA_BLEND;
    } else if (toon_gltf_flag(g, u->keywords, "_ALPHATEST_ON")) {
        m->alpha = TOON_ALPHA_MASK;
    }
    m->cull = number(u, "_CullMode", 2) == 2 ? TOON_CULL_BACK : TOON_CULL_NONE;
    m->normal_map.map = tiled_map(u, "_BumpMap", TOON_TEXELS_DATA);
    m->normal_map.scale = number(u, "_BumpScale", 1);

    float emission[] = {0, 0, 0};
    read_color(u, "_EmissionColor", TOON_BIND_EMISSION_COLOR, emission);
    m->emission.map = tiled_map(u, "_EmissionMap", TOON_TEXELS_COLOR);
    if (m->emission.map.texture || toon_gltf_number(g, u->textures, "_EmissionMap", -1) < 0) {
        m->emission.color = toon_gltf_color(emission, TOON_BIND_EMISSION_COLOR);
    }
}

static void read_outline(const unity *u, toon_mtoon *out)
{
    const float mode = number(u, "_OutlineWidthMode", 0);
    if (mode != 1 && mode != 2) {
        return;
    }
    out->outline_mode = (size_t)mode;
    out->outline_width = number(u, "_OutlineWidth", 0) * (mode == 1 ? 0.01f : 0.005f);
    out->outline_map = tiled_map(u, "_OutlineWidthTexture", TOON_TEXELS_DATA);
    read_color(u, "_OutlineColor", TOON_BIND_OUTLINE_COLOR, out->outline_color);
    if (number(u, "_OutlineColorMode", 0) == 1) {
        out->outline_light_mix = number(u, "_OutlineLightingMix", 1);
    }
}

/* MToon 1.0 has no place for these. */
static void warn_of_lost_maps(const unity *u)
{
    static const char *const keys[] = {"_ReceiveShadowTexture", "_ShadingGradeTexture"};
    for (size_t i = 0; i < TOON_COUNT_OF(keys); i++) {
        if (toon_gltf_number(u->s->g, u->textures, keys[i], -1) >= 0) {
            toon_gltf_warn(u->s->g, u->textures, keys[i], "the material is shaded without it");
        }
    }
}

static void read_mtoon(const unity *u)
{
    toon_mtoon mtoon = {.shade_color = {0.97f, 0.81f, 0.86f}, .matcap_color = {1, 1, 1}};
    read_surface(u);
    warn_of_lost_maps(u);
    read_color(u, "_ShadeColor", TOON_BIND_SHADE_COLOR, mtoon.shade_color);
    mtoon.shade_map = tiled_map(u, "_ShadeTexture", TOON_TEXELS_COLOR);
    const float shift = number(u, "_ShadeShift", 0);
    const float toony = number(u, "_ShadeToony", 0.9f);
    mtoon.toony = toony + (1 - toony) * (1 + shift) / 2;
    mtoon.shift = mtoon.toony - 1 - shift;

    mtoon.matcap_map = plain_map(u, "_SphereAdd", TOON_TEXELS_COLOR);
    read_color(u, "_RimColor", TOON_BIND_RIM_COLOR, mtoon.rim_color);
    mtoon.rim_map = tiled_map(u, "_RimTexture", TOON_TEXELS_COLOR);
    mtoon.rim_power = number(u, "_RimFresnelPower", 1);
    mtoon.rim_lift = number(u, "_RimLift", 0);
    mtoon.rim_light_mix = number(u, "_RimLightingMix", 0);
    read_outline(u, &mtoon);

    mtoon.scroll[0] = number(u, "_UvAnimScrollX", 0);
    mtoon.scroll[1] = -number(u, "_UvAnimScrollY", 0);
    mtoon.radians_per_second = (float)(2 * TOON_PI) * number(u, "_UvAnimRotation", 0);
    mtoon.motion_mask = tiled_map(u, "_UvAnimMaskTexture", TOON_TEXELS_DATA);
    mtoon.depth_write = number(u, "_ZWrite", 0) == 1;
    toon_surface_set_mtoon(u->s, &mtoon);
}

bool toon_surface_read_vrm0(toon_surface *s, const json_t *properties)
{
    const shader *found = find_shader(s->g, properties);
    if (!found) {
        return false;
    }
    unity u = {.s = s};
    u.floats = toon_gltf_object(s->g, properties, "floatProperties");
    u.vectors = toon_gltf_object(s->g, properties, "vectorProperties");
    u.textures = toon_gltf_object(s->g, properties, "textureProperties");
    u.keywords = toon_gltf_object(s->g, properties, "keywordMap");

    float color[] = {1, 1, 1, 1};
    read_color(&u, "_Color", TOON_BIND_BASE_COLOR, color);
    toon_surface_set_base(s, color);
    s->material.base_map = tiled_map(&u, "_MainTex", TOON_TEXELS_COLOR);
    s->material.alpha = found->alpha;
    s->material.alpha_cutoff = number(&u, "_Cutoff", 0.5f);
    s->material.depth_write = found->depth_write;
    s->material.unlit = found != &shaders[0];
    if (!s->material.unlit) {
        read_mtoon(&u);
    }
    return true;
}

/* A material's place in its class, rising in the direction that the class is ranked in: up from the
 * first queue if it writes depth, else down from the last. INFINITY if it is not of the class. */
static float place_in_class(toon_gltf *g, size_t index, bool depth_write)
{
    const toon_material *material = &g->model->materials[index].settings;
    const json_t *properties =
        toon_gltf_item(g, toon_gltf_list(g, toon_vrm0(g), "materialProperties"), index);
    if (material->alpha != TOON_ALPHA_BLEND || material->depth_write != depth_write ||
        !find_shader(g, properties)) {
        return INFINITY;
    }
    const float queue = toon_gltf_number(g, properties, "renderQueue", -1);
    if (depth_write) {
        return queue < 0 ? 2501 : queue; /* A negative queue is the shader's own. */
    }
    return queue < 0 ? -3000 : -queue;
}

/* Each round ranks all that the last one left, and leaves those beyond the nearest place. */
static void rank_class(toon_gltf *g, bool depth_write)
{
    float ranked = -INFINITY;
    for (int rank = 0; rank <= 9; rank++) {
        float nearest = INFINITY;
        for (size_t i = 0; i < g->model->material_count; i++) {
            const float place = place_in_class(g, i, depth_write);
            if (place > ranked && isfinite(place)) {
                g->model->materials[i].settings.order =
                    toon_mtoon_order(depth_write, (float)(depth_write ? rank : -rank));
                nearest = toon_min(nearest, place);
            }
        }
        ranked = nearest;
    }
}

void toon_vrm_rank_queues(toon_gltf *g)
{
    if (toon_vrm0(g)) {
        rank_class(g, true);
        rank_class(g, false);
    }
}
