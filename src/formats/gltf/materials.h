/* Materials, and the textures that they read.
 *
 * A material that is drawn is read twice. The first time finds the images that it needs, so that
 * those alone are decoded, all at once; the second time its maps get their textures. */
#ifndef TOON_FORMATS_GLTF_MATERIALS_H
#define TOON_FORMATS_GLTF_MATERIALS_H

#include "codecs/textures.h"
#include "formats/gltf/reader.h"

/* A material in the making. */
typedef struct toon_surface {
    toon_gltf *g;
    toon_material material;
    bool mtoon;    /* It has shading of its own, so it is lit, and takes no vertex colour. */
    bool may_glow; /* An expression may turn its emission on. */
    toon_gltf_uv_use uv;
    toon_coverage coverage; /* Of the texture that was read last, if it was inspected. */
} toon_surface;

typedef enum toon_texels {
    TOON_TEXELS_DATA,
    TOON_TEXELS_COLOR,
    TOON_TEXELS_COUNT,
} toon_texels;

/* An image has a texture for each way that it is read, since their mips differ. */
typedef struct toon_gltf_image {
    bool wanted[TOON_TEXELS_COUNT];
    const struct toon_texture_job *jobs[TOON_TEXELS_COUNT];
    struct toon_gltf_mix *mixes; /* The further textures that are made of it. */
} toon_gltf_image;

/* Notes that a material is drawn. One past the file's last is the default. */
toon_gltf_uv_use toon_gltf_use_material(toon_gltf *g, size_t index);

/* Returns a map of one of the file's textures; TOON_NO_INDEX gives none. */
toon_map toon_surface_texture(toon_surface *s, size_t texture, toon_texels texels);

/* Returns the map that a texture reference describes, with its UV set and transform. */
toon_map toon_surface_map(toon_surface *s, const json_t *from, const char *key, toon_texels texels);

/* Returns the colour that a material holds for linear red, green and blue. */
toon_rgb toon_gltf_color(const float linear[3], toon_bind_property property);

/* What multiplies a material's emissiveFactor. */
float toon_gltf_emissive_strength(toon_gltf *g, const json_t *material);

/* Sets the base colour from linear RGBA. */
void toon_surface_set_base(toon_surface *s, const float linear[4]);

/* Reads a material's glTF fields; `json` is NULL for the default material. */
void toon_surface_read(toon_surface *s, const json_t *json);

#endif
