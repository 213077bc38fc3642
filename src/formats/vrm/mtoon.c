/* MToon 1.0, as settings of our own shader. */
#include "base/maths.h"
#include "formats/vrm/vrm.h"

/* Keeps a setting so far inside a float's range that the shader's sums stay finite. */
static float bounded(float value)
{
    return toon_clamp(value, -1e6f, 1e6f);
}

/* offset + scale * a channel of the map, which without a texture reads as `absent`. */
static toon_control control(float offset, float scale, const toon_map *map, toon_channel channel,
                            float absent)
{
    if (!map->texture || scale == 0) {
        return (toon_control){.value = offset + scale * absent};
    }
    return (toon_control){offset, TOON_CONTROL_MAP, channel, scale, *map};
}

int toon_mtoon_order(bool depth_write, float queue_offset)
{
    /* Those that write depth go first, and 0, the order of any other material, is last. */
    return (int)(depth_write ? toon_clamp(queue_offset, 0, 9) - 19
                             : toon_clamp(queue_offset, -9, 0));
}

/* With h = (N.L + 1) / 2 + shift / 2, MToon's ramp runs from toony / 2 to 1 - toony / 2. */
static void set_shading(toon_material *m, const toon_mtoon *mtoon)
{
    const float toony = toon_clamp(mtoon->toony, 0, 1);
    m->half_lambert = TOON_HALF_LAMBERT_WRAPPED;
    m->banding = toon_banding_linearstep(toony / 2, 1 - toony / 2);
    m->bias = control(bounded(mtoon->shift) / 2, bounded(mtoon->shift_scale) / 2, &mtoon->shift_map,
                      TOON_CHANNEL_R, 0);
    m->sss_color = toon_gltf_color(mtoon->shade_color, TOON_BIND_SHADE_COLOR);
    m->sss_map = mtoon->shade_map;
}

static void set_glow(toon_material *m, const toon_mtoon *mtoon)
{
    m->rim.color = toon_gltf_color(mtoon->rim_color, TOON_BIND_RIM_COLOR);
    m->rim.power = toon_max(bounded(mtoon->rim_power), 1e-5f);
    m->rim.lift = bounded(mtoon->rim_lift);
    m->rim.light_mix = toon_clamp(mtoon->rim_light_mix, 0, 1);
    m->rim.map = mtoon->rim_map;
    if (mtoon->matcap_map.texture) {
        m->matcap.color = toon_gltf_color(mtoon->matcap_color, TOON_BIND_MATCAP_COLOR);
        m->matcap.map = mtoon->matcap_map;
    }
}

static void set_outline(toon_material *m, const toon_mtoon *mtoon)
{
    if (mtoon->outline_mode == 0) {
        return;
    }
    const float width = toon_max(bounded(mtoon->outline_width), 0);
    m->outline = (toon_outline){
        .width = control(0, width, &mtoon->outline_map, TOON_CHANNEL_G, 1),
        .units = mtoon->outline_mode == 1 ? TOON_OUTLINE_WORLD : TOON_OUTLINE_HEIGHT,
        .color = toon_gltf_color(mtoon->outline_color, TOON_BIND_OUTLINE_COLOR),
        .light_mix = toon_clamp(mtoon->outline_light_mix, 0, 1),
        .vertex_normals = true,
    };
}

void toon_surface_set_mtoon(toon_surface *s, const toon_mtoon *mtoon)
{
    toon_material *m = &s->material;
    s->mtoon = true;
    set_shading(m, mtoon);
    set_glow(m, mtoon);
    set_outline(m, mtoon);
    m->uv_animation = (toon_uv_animation){
        .scroll = {bounded(mtoon->scroll[0]), 0 - bounded(mtoon->scroll[1])},
        .rotation = (float)((double)bounded(mtoon->radians_per_second) * 180 / TOON_PI),
        .mask = control(0, 1, &mtoon->motion_mask, TOON_CHANNEL_B, 1),
    };
    if (m->alpha == TOON_ALPHA_BLEND) {
        m->depth_write = mtoon->depth_write;
        m->order = toon_mtoon_order(mtoon->depth_write, mtoon->queue_offset);
    }
}

static void read_factors(toon_gltf *g, const json_t *json, toon_mtoon *out)
{
    static const char *const modes[] = {"none", "worldCoordinates", "screenCoordinates", NULL};
    toon_gltf_numbers(g, json, "shadeColorFactor", out->shade_color, 3);
    out->shift = toon_gltf_number(g, json, "shadingShiftFactor", 0);
    out->shift_scale =
        toon_gltf_number(g, toon_gltf_object(g, json, "shadingShiftTexture"), "scale", 1);
    out->toony = toon_gltf_number(g, json, "shadingToonyFactor", 0.9f);
    toon_gltf_numbers(g, json, "matcapFactor", out->matcap_color, 3);
    toon_gltf_numbers(g, json, "parametricRimColorFactor", out->rim_color, 3);
    out->rim_power = toon_gltf_number(g, json, "parametricRimFresnelPowerFactor", 5);
    out->rim_lift = toon_gltf_number(g, json, "parametricRimLiftFactor", 0);
    out->rim_light_mix = toon_gltf_number(g, json, "rimLightingMixFactor", 1);
    out->outline_mode = toon_gltf_choice(g, json, "outlineWidthMode", modes);
    out->outline_width = toon_gltf_number(g, json, "outlineWidthFactor", 0);
    toon_gltf_numbers(g, json, "outlineColorFactor", out->outline_color, 3);
    out->outline_light_mix = toon_gltf_number(g, json, "outlineLightingMixFactor", 1);
    out->scroll[0] = toon_gltf_number(g, json, "uvAnimationScrollXSpeedFactor", 0);
    out->scroll[1] = toon_gltf_number(g, json, "uvAnimationScrollYSpeedFactor", 0);
    out->radians_per_second = toon_gltf_number(g, json, "uvAnimationRotationSpeedFactor", 0);
    out->depth_write = toon_gltf_flag(g, json, "transparentWithZWrite");
    out->queue_offset = toon_gltf_number(g, json, "renderQueueOffsetNumber", 0);
}

void toon_surface_read_mtoon(toon_surface *s, const json_t *mtoon)
{
    toon_mtoon settings = {.matcap_color = {1, 1, 1}};
    read_factors(s->g, mtoon, &settings);
    settings.shade_map = toon_surface_map(s, mtoon, "shadeMultiplyTexture", TOON_TEXELS_COLOR);
    settings.shift_map = toon_surface_map(s, mtoon, "shadingShiftTexture", TOON_TEXELS_DATA);
    settings.matcap_map = toon_surface_map(s, mtoon, "matcapTexture", TOON_TEXELS_COLOR);
    settings.rim_map = toon_surface_map(s, mtoon, "rimMultiplyTexture", TOON_TEXELS_COLOR);
    settings.motion_mask = toon_surface_map(s, mtoon, "uvAnimationMaskTexture", TOON_TEXELS_DATA);
    if (settings.outline_mode != 0) {
        settings.outline_map =
            toon_surface_map(s, mtoon, "outlineWidthMultiplyTexture", TOON_TEXELS_DATA);
    }
    toon_surface_set_mtoon(s, &settings);
}
