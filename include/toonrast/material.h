/** Materials: the settings of the one toon shader. docs/look.md shows each in a picture. */
#ifndef TOONRAST_MATERIAL_H
#define TOONRAST_MATERIAL_H

#include <toonrast/banding.h>

#ifdef __cplusplus
extern "C" {
#endif

/** How d, the cosine between the normal and the light, becomes the light value h. */
typedef enum toon_half_lambert {
    TOON_HALF_LAMBERT_CLAMPED, /**< max(d, 0) / 2 + 1/2, which is 0.5 to 1. */
    TOON_HALF_LAMBERT_WRAPPED, /**< d / 2 + 1/2, which is 0 to 1. */
    TOON_HALF_LAMBERT_SQUARED, /**< That, squared. */
} toon_half_lambert;

/** What the base colour's alpha does. */
typedef enum toon_alpha {
    TOON_ALPHA_STORE,  /**< It is written to the frame, unblended. */
    TOON_ALPHA_OPAQUE, /**< Nothing; 1 is written. */
    TOON_ALPHA_MASK,   /**< Pixels below `alpha_cutoff` are dropped; 1 is written. */
    TOON_ALPHA_BLEND,  /**< The surface goes over the rest, after all unblended draws. */
} toon_alpha;

/** Which faces are left out. A back face that is drawn has its normal negated. */
typedef enum toon_cull {
    TOON_CULL_BACK,
    TOON_CULL_FRONT,
    TOON_CULL_NONE,
} toon_cull;

/** A darker tone inside the shadow. Off while `color` is white. */
typedef struct toon_second_shade {
    toon_rgb color; /**< Multiplies the shadow colour where h is below `min`. Default: white. */
    float min, max; /**< It fades out between these h. Default: 0.5 and 0.55. */
} toon_second_shade;

/** A stepped highlight on the lit side. Off while `color` is black. */
typedef struct toon_specular {
    toon_rgb color;        /**< Added to the base colour. Default: black. */
    toon_control size;     /**< It shows where dot(N, H) > 1 - size. Default: 0.02. */
    toon_control strength; /**< Multiplies `color`. Default: 1. */
    float softness;        /**< The edge's width in dot(N, H), 0 or more. Default: 0. */
    float stretch;         /**< 0 to 1: draws it out sideways, to a ring at 1. Default: 0. */
} toon_specular;

/** Light at grazing angles: color * banding(clamp(1 - dot(N, V) + lift) ^ power). Off while
 *  `color` is black; `map` and `light_mix` apply to the matcap too. */
typedef struct toon_rim {
    toon_rgb color;       /**< Default: black. */
    float power;          /**< 0 or more. Default: 1. */
    float lift;           /**< Default: 0. */
    toon_banding banding; /**< Default: none. */
    float light_mix;      /**< 0 to 1: how much the scene's light multiplies it. Default: 0. */
    toon_map map;         /**< Multiplies it. Default: white. */
    float width; /**< Pixels. Above 0, it shows only about that far in from where a surface curves
                    out of sight, on the side of the first light, and in the surface's hue. Default:
                    0. */
} toon_rim;

/** Light that is added to a surface: color * map. Off while `color` is black. */
typedef struct toon_glow {
    toon_rgb color; /**< Default: black. */
    toon_map map;   /**< Default: white. */
} toon_glow;

/** A tangent-space normal map, green up. Off without a texture. */
typedef struct toon_normal_map {
    toon_map map; /**< Default: none. */
    float scale;  /**< Multiplies the tilt. Default: 1. */
} toon_normal_map;

/** How a face is shaded: by a painted shadow that replaces the banding, or as a simple shape. */
typedef struct toon_face {
    toon_map map;      /**< Red says how long a texel stays lit as the light goes from the front (0)
                            round the side of cross(up, forward) to the back (1). It is mirrored in
                            u for the other side. Default: none. */
    toon_vec3 forward; /**< Where the face looks, in model space. Default: +Z. */
    toon_vec3 up;      /**< Default: +Y. */
    float softness;    /**< Half the edge's width in red, 0 or more. Default: 0. */
    const char *bone;  /**< In a model, the bone or node that the axes turn with. Default: none. */
    bool smooth;       /**< The face of a humanoid model takes its normals from an egg round its
                            head, and no cast shadows. Default: false. */
} toon_face;

/** The shapes that a pattern prints in place of the tones between shadow and light. */
typedef enum toon_pattern_type {
    TOON_PATTERN_NONE,
    TOON_PATTERN_DOTS,   /**< Halftone. */
    TOON_PATTERN_LINES,  /**< Hatching. */
    TOON_PATTERN_DITHER, /**< A 4x4 Bayer matrix; it ignores size and angle. */
} toon_pattern_type;

/** A pattern fixed to the screen. */
typedef struct toon_pattern {
    toon_pattern_type type; /**< Default: none. */
    float size;             /**< The period in pixels, above 0. Default: 8. */
    float angle;            /**< Degrees. Default: 0. */
    bool smooth;            /**< Anti-alias the dots or lines. Default: false. */
} toon_pattern;

/** What an outline's width is measured in. */
typedef enum toon_outline_units {
    TOON_OUTLINE_PIXELS, /**< Pixels, at any distance. */
    TOON_OUTLINE_WORLD,  /**< World units. */
    TOON_OUTLINE_HEIGHT, /**< Shares of the frame's height. */
} toon_outline_units;

/** How an outline is made. */
typedef enum toon_outline_method {
    TOON_OUTLINE_HULL,     /**< The back faces, pushed out. It needs a closed, thick mesh. */
    TOON_OUTLINE_CONTOURS, /**< Strokes wherever a surface folds out of sight, ends or is cut out.
                                It suits any mesh. */
} toon_outline_method;

/** Ink round a surface. Off while `width` is the constant 0. */
typedef struct toon_outline {
    toon_control width;       /**< Read at each vertex; 0 or more. Default: 0. */
    toon_outline_units units; /**< Default: pixels. */
    toon_rgb color;           /**< Default: black. */
    float light_mix;          /**< 0 to 1: how much the shaded surface tints it. Default: 0. */
    bool vertex_normals; /**< Push a hull along each vertex's own normal, as MToon does. Default:
                              along the sum of those at its position, closing hard edges. */
    toon_outline_method method; /**< Default: a hull. */
    float crease_angle; /**< Degrees, 0 to 180. Contours gain a thin line along each edge whose
                             normals break by more. Default, 0: they do not. */
} toon_outline;

/** Motion of every map but the matcap and `mask`, over k = toon_draw.time * mask. */
typedef struct toon_uv_animation {
    toon_vec2 scroll;  /**< UV per second. Default: (0, 0). */
    float rotation;    /**< Degrees per second, counter-clockwise about (0.5, 0.5). Default: 0. */
    toon_control mask; /**< Default: 1. */
} toon_uv_animation;

/** A plain value: start from toon_material_default(), then set what you need. It owns none of its
 *  textures. With one white light and the defaults, rgb = base * t + sss * (1 - t). */
typedef struct toon_material {
    toon_map base_map;         /**< The lit colour. Default: white. */
    toon_rgba base_color;      /**< Multiplies it. Default: white. */
    toon_map sss_map;          /**< The shadow colour. Default: white. */
    toon_rgb sss_color;        /**< Multiplies it. Default: white. */
    bool tint_by_vertex_color; /**< Multiply both by the vertex colour. Default: false. */
    toon_vec2 uv_scale;        /**< Both UV sets become uv * scale + offset. Default: (1, 1). */
    toon_vec2 uv_offset;       /**< Default: (0, 0). */

    toon_banding banding;           /**< Default: smoothstep from 0 to 1. */
    toon_half_lambert half_lambert; /**< Default: clamped. */
    toon_control bias;              /**< Added to h. Default: 0. */
    bool normalize;                 /**< Normalise N and a point light's L at each pixel.
                                         Default: true. */
    bool antialias;                 /**< Smooth the edges of bands, highlights, the rim and shadows
                                         over one pixel. Default: false. */
    bool unlit;                     /**< Show the base colour and nothing else. Default: false. */

    toon_alpha alpha;   /**< Default: store. */
    float alpha_cutoff; /**< For TOON_ALPHA_MASK. Default: 0.5. */
    int order;          /**< Blended draws go in rising order, then as submitted. Default: 0. */
    bool depth_write;   /**< A blended surface hides what is drawn later behind it. Default: no. */
    toon_cull cull;     /**< Default: back. */

    bool cast_shadows;    /**< Blended surfaces and outlines never cast. Default: true. */
    bool receive_shadows; /**< Default: true. */

    toon_second_shade second_shade; /**< Default: off, as are all the parts below. */
    toon_specular specular;         /**< A highlight. */
    toon_rim rim;                   /**< Light along the silhouette. */
    toon_glow matcap;               /**< Its map is a picture of a sphere, read by the normal. */
    toon_glow emission;             /**< Added last, whatever the light. */
    toon_normal_map normal_map;     /**< Surface detail. */
    toon_control line_mask;         /**< Multiplies all but emission: painted ink. Default: 1. */
    toon_face face;                 /**< A painted face shadow. */
    toon_pattern pattern;           /**< Halftone, hatching or dither. */
    toon_outline outline;           /**< Ink round the silhouette. */
    toon_uv_animation uv_animation; /**< Moving textures. */

    bool alpha_per_sample; /**< Test a cutout at each sample, in the full-size map: its edge is
                                smooth, and thin shapes last at any size. Default: false. */
    bool sort_triangles;   /**< Blended triangles go from far to near, along with those of the draws
                                next in `order` that do the same. Default: as submitted. */
    bool atlas;            /**< Maps on the first UVs are read only within the box round each UV
                                island, so no edge or mip shows the next tile. Default: false. */
} toon_material;

/** Returns a material with every field at its default. */
toon_material toon_material_default(void);

#ifdef __cplusplus
}
#endif

#endif
