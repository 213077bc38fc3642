/* Materials, and the textures that they read.
 *
 * A material that is drawn is read twice. The first time finds the images that it needs, so that
 * those alone are decoded, all at once; the second time its maps get their textures. */
#ifndef TOON_FORMATS_GLTF_MATERIALS_H
#define TOON_FORMATS_GLTF_MATERIALS_H

#include "formats/gltf/reader.h"

/* A material in the making. */
typedef struct toon_surface {
    toon_gltf *g;
    toon_material material;
    bool mtoon;
    toon_gltf_uv_use uv;
} toon_surface;

typedef enum toon_texels {
    TOON_TEXELS_DATA,
    TOON_TEXELS_COLOR,
    TOON_TEXELS_COUNT,
} toon_texels;

/* An image has a texture for each way that it is read, since their mips differ. */
typedef struct toon_gltf_image {
    bool wanted[TOON_TEXELS_COUNT];
    const toon_texture *textures[TOON_TEXELS_COUNT];
} toon_gltf_image;

/* Notes that a material is drawn. One past the file's last is the default. */
toon_gltf_uv_use toon_gltf_use_material(toon_gltf *g, size_t index);

/* Returns a map of one of the file's textures; TOON_NO_INDEX gives none. */
toon_map toon_surface_texture(toon_surface *s, size_t texture, toon_texels texels);

/* Returns the map that a texture reference describes, with its UV set and transform. */
toon_map toon_surface_map(toon_surface *s, const json_t *from, const char *key, toon_texels texels);

/* Returns the colour that a material holds for linear red, green and blue. */
toon_rgb toon_gltf_color(const float linear[3], toon_bind_property property);

/* Sets the base colour from linear RGBA. */
void toon_surface_set_base(toon_surface *s, const float linear[4]);

/* Reads VRMC_materials_mtoon over a material's glTF fields. */
void toon_surface_read_mtoon(toon_surface *s, const json_t *mtoon);

/* Reads an entry of VRM 0.x's materialProperties; false if it leaves the glTF material in force. */
bool toon_surface_read_vrm0(toon_surface *s, const json_t *properties);

/* Orders a VRM 0.x avatar's blended materials by their render queues. */
void toon_gltf_rank_queues(toon_gltf *g);

/* Turns the RGB of a colour in a VRM 0.x file into linear values. */
void toon_vrm0_decode_color(float *color, toon_bind_property property);

/* MToon 1.0's settings, into which both versions are read. */
typedef struct toon_mtoon {
    float shade_color[3], shift, shift_scale, toony;
    float matcap_color[3], rim_color[3], rim_power, rim_lift, rim_light_mix;
    size_t outline_mode; /* 0 for none, 1 for world units, 2 for the screen's. */
    float outline_width, outline_color[3], outline_light_mix;
    float scroll[2], radians_per_second;
    bool depth_write;
    float queue_offset;
    toon_map shade_map, shift_map, matcap_map, rim_map, outline_map, motion_mask;
} toon_mtoon;

/* Sets up our shader to be MToon. The base, alpha, emission and normal map are set already. */
void toon_surface_set_mtoon(toon_surface *s, const toon_mtoon *mtoon);

/* The `order` of a blended material at a place in MToon's render queue. */
int toon_mtoon_order(bool depth_write, float queue_offset);

#endif
