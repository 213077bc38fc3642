/* The defaults of materials and strategies. */
#include <toonrast/material.h>

static toon_banding banding_of(toon_banding_type type)
{
    return (toon_banding){.type = type, .threshold = 0.75f, .max = 1, .row = {.value = 0.5f}};
}

toon_banding toon_banding_none(void)
{
    return banding_of(TOON_BANDING_NONE);
}

toon_banding toon_banding_step(float threshold)
{
    toon_banding banding = banding_of(TOON_BANDING_STEP);
    banding.threshold = threshold;
    return banding;
}

toon_banding toon_banding_smoothstep(float min, float max)
{
    toon_banding banding = banding_of(TOON_BANDING_SMOOTHSTEP);
    banding.min = min;
    banding.max = max;
    return banding;
}

toon_banding toon_banding_linearstep(float min, float max)
{
    toon_banding banding = toon_banding_smoothstep(min, max);
    banding.type = TOON_BANDING_LINEARSTEP;
    return banding;
}

toon_banding toon_banding_ramp(const toon_texture *ramp)
{
    toon_banding banding = banding_of(TOON_BANDING_RAMP);
    banding.ramp.texture = ramp;
    return banding;
}

toon_banding toon_banding_gradient_ramp(const toon_texture *ramp, toon_control row)
{
    toon_banding banding = banding_of(TOON_BANDING_GRADIENT_RAMP);
    banding.ramp.texture = ramp;
    banding.row = row;
    return banding;
}

toon_banding toon_banding_custom(toon_band_fn *callback, void *user)
{
    toon_banding banding = banding_of(TOON_BANDING_CUSTOM);
    banding.callback = callback;
    banding.user = user;
    return banding;
}

toon_material toon_material_default(void)
{
    const toon_rgb white = {1, 1, 1};
    return (toon_material){
        .base_color = {1, 1, 1, 1},
        .sss_color = white,
        .uv_scale = {1, 1},
        .banding = toon_banding_smoothstep(0, 1),
        .normalize = true,
        .alpha_cutoff = 0.5f,
        .cast_shadows = true,
        .receive_shadows = true,
        .second_shade = {.color = white, .min = 0.5f, .max = 0.55f},
        .specular = {.size = {.value = 0.02f}, .strength = {.value = 1}},
        .rim = {.power = 1, .banding = toon_banding_none()},
        .normal_map = {.scale = 1},
        .line_mask = {.value = 1},
        .face = {.forward = {0, 0, 1}, .up = {0, 1, 0}},
        .pattern = {.size = 8},
        .uv_animation = {.mask = {.value = 1}},
    };
}
