/* The toon shader's inputs, resolved for the kernels. Shading happens in view space. */
#ifndef TOON_SHADE_SHADER_H
#define TOON_SHADE_SHADER_H

#include "mesh/mesh.h"

#include <toonrast/frame.h>
#include <toonrast/material.h>

/* What the shader can be asked for at a pixel. Each result is 32 bits. */
typedef enum toon_program {
    TOON_PROGRAM_COLOR,      /* RGBA8 with straight alpha. */
    TOON_PROGRAM_ALPHA_TEST, /* A bit for each sample that stays, highest first. */
    TOON_PROGRAM_NORMAL,     /* x, y and z in 10 signed bits each, lowest first. */
    TOON_PROGRAM_COUNT,
} toon_program;

enum {
    TOON_NORMAL_ONE = 511
};

static inline uint32_t toon_pack_normal(toon_vec3 n)
{
    return ((uint32_t)(int32_t)(n.x * TOON_NORMAL_ONE) & 1023) |
           ((uint32_t)(int32_t)(n.y * TOON_NORMAL_ONE) & 1023) << 10 |
           ((uint32_t)(int32_t)(n.z * TOON_NORMAL_ONE) & 1023) << 20;
}

static inline toon_vec3 toon_unpack_normal(uint32_t bits)
{
    const float x = (float)((int32_t)(bits << 22) >> 22);
    const float y = (float)((int32_t)(bits << 12) >> 22);
    const float z = (float)((int32_t)(bits << 2) >> 22);
    return (toon_vec3){x / TOON_NORMAL_ONE, y / TOON_NORMAL_ONE, z / TOON_NORMAL_ONE};
}

/* What a program reads. The rest is never computed, so a part that is off costs nothing. */
typedef struct toon_needs {
    bool uv[2], color, tint, normal, position, to_eye, shadow;
    bool neighbours;          /* The same, one pixel to the right and one below. */
    bool lit_by_normal_alone; /* A flat triangle has one tone. */
    bool lit_as_cel;          /* Its lighting finds the normal and the position itself. */
} toon_needs;

/* What the shares of the two maps are multiplied by, and what is then added to the base map's. */
typedef struct toon_tints {
    toon_rgb base, sss, ambient;
    toon_rgb rim; /* Its colour, with its share of the light. */
} toon_tints;

/* A material, with its colours in the frame's colour space, and what follows from it. */
typedef struct toon_shader {
    toon_material material;
    toon_needs needs[TOON_PROGRAM_COUNT];
    bool has_second_shade, has_specular, has_rim, has_matcap, has_emission, has_line_mask;
    bool paints_over_bands; /* It has any of those that the blend does not add. */
    bool is_core;           /* One light of one colour, so that its tones are all. */
    bool is_cel;            /* That light is directional, and each band is an anti-aliased edge. */
    bool has_hull, has_contours;
    bool moves_uv;
    bool shares_map; /* The SSS map is the base map. */
    bool has_alpha;  /* The base colour's alpha may be below 1, and matters. */

    /* Where a surface is lit as cel or by its normal alone, its tone does not change while dot(N,
     * L) stays below the first of these, or above the second. */
    float even_below, even_above;
    toon_vec3 to_light; /* That L. */

    toon_tints tints;
    float crease_cosine; /* Contours include the edges whose own is below it. */
    uint32_t ink;        /* The outline's colour as it is written. */
} toon_shader;

/* The greatest depth in a shadow map; the least is 0. */
#define TOON_SHADOW_TOP 2147418112.0f

/* Depth as a light sees it, greater where nearer. kernels/shadow.h has the form of a texel. */
typedef struct toon_shadow_map {
    const uint32_t *texels; /* NULL if there are no shadows. */
    int width, height;
    toon_vec2 blank;     /* The texels at each side that are not read. */
    toon_mat4 from_view; /* To texels from the centre of the second, and to depth. */
    toon_vec3 to_light;

    /* Their products with a normal, over that of `to_light`, are how depth changes on its surface
     * from a texel to the next, across and down. */
    toon_vec3 tilts[2];
    float bias, onset; /* A caster counts from `bias` above a surface, and fully `onset` higher. */
} toon_shadow_map;

/* What all draws of a frame share. */
typedef struct toon_lighting {
    toon_light lights[TOON_MAX_LIGHTS]; /* In view space, with unit directions. */
    toon_shadow_map shadows[TOON_MAX_LIGHTS];
    int light_count;
    toon_rgb ambient;
    toon_rgb all_light; /* That, and every light's colour. */
    bool linear, perspective, band_view, has_shadows;
    int supersample;
    float eye_turn; /* Radians from one pixel's ray to the next one's. */
} toon_lighting;

/* The surface or the outline of one draw. */
typedef struct toon_surface {
    const toon_shader *shader;
    const void *streams[TOON_STREAM_COUNT]; /* As in toon_mesh, but posed. */
    toon_mat4 to_view, normal_to_view;
    toon_vec3 face_forward, face_up;
    bool mirrored, is_outline;
    bool tinted; /* By vertex colours, which it has. */
    float alpha_cutoff;
    int alpha_samples; /* The tests in a pixel; 0 for one that is filtered. */
    float time;
} toon_surface;

void toon_lighting_init(toon_lighting *lighting, const toon_frame *frame, const toon_mat4 *view,
                        float pixels_per_unit);

void toon_shader_init(toon_shader *shader, const toon_material *material,
                      const toon_lighting *lighting);

uint32_t toon_pack_color(toon_rgba color);

#endif
