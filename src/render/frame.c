/* The defaults of frames and lights. */
#include <toonrast/frame.h>

toon_light toon_light_directional(toon_vec3 to_light)
{
    return (toon_light){.type = TOON_LIGHT_DIRECTIONAL, .vector = to_light, .color = {1, 1, 1}};
}

toon_light toon_light_point(toon_vec3 position)
{
    return (toon_light){.type = TOON_LIGHT_POINT, .vector = position, .color = {1, 1, 1}};
}

toon_frame toon_frame_default(void)
{
    toon_frame frame = {
        .camera = {.eye = {0, 0, 5}},
        .lights = {toon_light_directional((toon_vec3){-0.5f, 0.55f, 0.65f})},
        .light_count = 1,
        .samples = 4,
        .supersample = 1,
        .lines = {.color = {0, 0, 0, 1}, .crease_angle = 40},
        .pixel_art = {.scale = 1},
    };
    frame.lights[0].follows_camera = true;
    return frame;
}
