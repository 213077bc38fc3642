/* VRM avatars and motions, as a layer over glTF, which knows nothing of them. */
#ifndef TOON_FORMATS_VRM_VRM_H
#define TOON_FORMATS_VRM_VRM_H

#include "formats/gltf/fields.h"
#include "formats/gltf/materials.h"

extern const toon_gltf_layer toon_vrm_layer;

/* The root extension of an avatar of each version. At most one is not NULL. */
static inline json_t *toon_vrm1(toon_gltf *g)
{
    return toon_gltf_extension(g, g->root, "VRMC_vrm");
}

static inline json_t *toon_vrm0(toon_gltf *g)
{
    return toon_vrm1(g) ? NULL : toon_gltf_extension(g, g->root, "VRM");
}

bool toon_is_vrma(toon_text content);

/* The steps that it adds to glTF's. Each suits a model that is no avatar too. */
void toon_vrm_read_avatar(toon_gltf *g);
void toon_vrm_read_expressions(toon_gltf *g);
void toon_vrm_rank_queues(toon_gltf *g); /* Orders VRM 0.x's blended materials. */
void toon_vrm_read_rig(toon_gltf *g);    /* Constraints, eyes and springs, on a finished tree. */

void toon_vrm_read_constraints(toon_gltf *g, toon_rig *rig);
void toon_vrm_read_springs(toon_gltf *g, toon_rig *rig);

/* Reads [x, y, z], or VRM 0.x's {"x", "y", "z"}. */
toon_vec3 toon_vrm_vector(toon_gltf *g, const json_t *from, const char *key, toon_vec3 fallback);

toon_status toon_vrma_read(toon_loader *loader, const toon_file *file, toon_motion **out,
                           toon_error *err);

/* Sets the model's bones from the `humanoid` in a VRM 1.0 or VRMA extension. */
void toon_vrm_read_bones(toon_gltf *g, const json_t *extension);

/* Reads VRMC_materials_mtoon over a material's glTF fields. */
void toon_surface_read_mtoon(toon_surface *s, const json_t *mtoon);

/* Reads an entry of VRM 0.x's materialProperties; false if it leaves the glTF material in force. */
bool toon_surface_read_vrm0(toon_surface *s, const json_t *properties);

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
