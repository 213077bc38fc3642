/* What a PBR material says of its colour and alpha outside its base colour: a metal's specular
 * colour, and transmission. Where that varies over the surface, it is mixed into the base map. */
#ifndef TOON_FORMATS_GLTF_MIXES_H
#define TOON_FORMATS_GLTF_MIXES_H

#include "codecs/textures.h"
#include "formats/gltf/materials.h"

/* Those that are equal share a texture, so it has no padding. */
typedef struct toon_mix_recipe {
    size_t base, overlay; /* Images; either may be TOON_NO_INDEX. */
    toon_mix_fn *mix;
    float diffuse[3], factor[3];
} toon_mix_recipe;

typedef struct toon_gltf_mix {
    toon_mix_recipe recipe;
    float light[256]; /* That of each sRGB byte. */
    const toon_texture_job *job;
    struct toon_gltf_mix *next; /* Of the same first image. */
} toon_gltf_mix;

/* Returns the map that a recipe makes of two texture references, one of which may be NULL. */
toon_map toon_surface_mixed_map(toon_surface *s, const json_t *base, const json_t *overlay,
                                toon_mix_recipe recipe);

/* Sets the base colour, base map and alpha mode from a material's glTF fields. */
void toon_surface_read_base(toon_surface *s, const json_t *json);

#endif
