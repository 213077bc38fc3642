/* Styling a whole model, which takes a look at its meshes too. */
#include "scene/style.h"

#include "base/error.h"
#include "base/maths.h"
#include "base/memory.h"
#include "mesh/mesh.h"
#include "pose/pose.h"
#include "scene/bare.h"
#include "shade/texture.h"

enum {
    TINY_TEXTURE = 128 * 128, /* Texels. So few are pixel art, or a palette. */
};

/* What the meshes in one material are like. */
typedef struct material_use {
    bool colored; /* One has vertex colours. */
} material_use;

static void find_uses(const toon_model *model, material_use *uses)
{
    for (size_t i = 0; i < model->part_count; i++) {
        const toon_mesh *mesh = model->parts[i].mesh;
        material_use *use = &uses[model->parts[i].material];
        use->colored = use->colored || mesh->streams[TOON_STREAM_COLOR];
    }
}

/* A closed surface runs along each edge once each way. So a hash of the edge that changes sign
 * with its direction sums to zero, and no table of edges is needed. */
static bool is_open(const toon_model *model)
{
    uint64_t sum = 0;
    for (size_t i = 0; i < model->part_count; i++) {
        const toon_mesh *mesh = model->parts[i].mesh;
        for (size_t first = 0; first < 3 * mesh->triangle_count; first += 3) {
            uint64_t at[3];
            for (size_t k = 0; k < 3; k++) {
                at[k] = toon_position_hash(
                    mesh->streams[TOON_STREAM_POSITION][mesh->indices[first + k]]);
            }
            sum += at[0] * at[1] * (at[0] - at[1]) + at[1] * at[2] * (at[1] - at[2]) +
                   at[2] * at[0] * (at[2] - at[0]);
        }
    }
    return sum != 0;
}

/* White would vanish on a white page. Any other colour stays. */
static void paint_stand_in(toon_material *material, material_use use)
{
    const toon_rgba base = material->base_color;
    if (material->base_map.texture || base.r + base.g + base.b != 3) {
        return;
    }
    if (use.colored) {
        material->tint_by_vertex_color = true;
    } else {
        material->base_color = (toon_rgba){0.94f, 0.88f, 0.78f, 1};
    }
}

/* An author who outlined some materials chose to leave the others, such as the eyes, without. */
static bool has_own_outline(const toon_model *model)
{
    bool any = false;
    for (size_t i = 0; i < model->material_count; i++) {
        const toon_control *width = &model->materials[i].settings.outline.width;
        any = any || width->source != TOON_CONTROL_CONSTANT || width->value > 0;
    }
    return any;
}

static void keep_crisp(toon_map *map)
{
    if (map->texture && map->texture->widths[0] * map->texture->heights[0] <= TINY_TEXTURE) {
        map->magnify = TOON_FILTER_NEAREST;
    }
}

/* Settles how a material takes alpha and reads its maps. MToon's authors choose its mode, and order
 * its triangles. */
static void settle_surface(const toon_model *model, const toon_model_material *own,
                           toon_material *material)
{
    if (own->origin != TOON_ORIGIN_MTOON && material->alpha == TOON_ALPHA_BLEND) {
        const bool as_in_file = material->base_color.a == own->settings.base_color.a &&
                                material->base_map.texture == own->settings.base_map.texture;
        material->alpha = as_in_file ? own->plainest_alpha : TOON_ALPHA_BLEND;
        material->alpha_cutoff = 0.5f;
        material->sort_triangles = material->alpha == TOON_ALPHA_BLEND;
    }
    material->alpha_per_sample = material->alpha == TOON_ALPHA_MASK;
    material->atlas = material->base_map.texture != NULL;
    if (model->filters_unknown) {
        keep_crisp(&material->base_map);
        keep_crisp(&material->emission.map);
    }
}

/* A wider band is smooth as it is, and draws faster without anti-aliasing. */
static bool has_hard_band(const toon_material *mtoon)
{
    return mtoon->banding.max - mtoon->banding.min < 0.04f;
}

static void restyle(const toon_styling *styling, const toon_model_material *own, material_use use,
                    toon_material *material)
{
    if (own->origin == TOON_ORIGIN_STAND_IN) {
        paint_stand_in(material, use);
    } else if (own->origin == TOON_ORIGIN_MTOON) {
        material->bias = toon_material_default().bias; /* It moved the author's band. */
    }
    toon_style_material(styling->style, styling->width, styling->height, styling->frame, material);
    if (own->is_hair) {
        toon_style_hair(styling, material);
    }
}

toon_status toon_style_model(const toon_styling *styling, toon_pose *pose, toon_error *err)
{
    const toon_model *model = pose->model;
    if (styling->style == TOON_STYLE_NONE || !toon_style_name(styling->style)) {
        return TOON_OK;
    }
    material_use *uses = toon_alloc_zero(&model->allocator, model->material_count, sizeof *uses);
    if (!uses) {
        return toon_fail_memory(err);
    }
    find_uses(model, uses);
    const bool two_sided = model->sides_unknown && is_open(model);
    const bool outlined = has_own_outline(model);
    const bool takes_all = toon_styling_takes_mtoon(styling);
    for (size_t i = 0; i < model->material_count; i++) {
        toon_material *material = &pose->materials[i];
        /* An avatar is unlit where its author had no toon shader to hand. */
        material->unlit = material->unlit && !(takes_all && toon_model_is_avatar(model));
        material->face.smooth = model->skull.scale.x > 0;
        material->cull =
            two_sided && !model->materials[i].is_shell ? TOON_CULL_NONE : material->cull;
        if (takes_all || model->materials[i].origin != TOON_ORIGIN_MTOON) {
            settle_surface(model, &model->materials[i], material);
            restyle(styling, &model->materials[i], uses[i], material);
        } else if (styling->mtoon == TOON_MTOON_FINISHED) {
            settle_surface(model, &model->materials[i], material);
            material->antialias = has_hard_band(material);
            if (!outlined) {
                toon_style_outline(styling, material);
            }
        }
    }
    toon_free(&model->allocator, uses);
    return TOON_OK;
}

toon_status toon_style_pose(toon_style style, int width, int height, const toon_frame *frame,
                            toon_pose *pose, toon_error *err)
{
    return toon_style_model(&(toon_styling){style, TOON_MTOON_KEPT, width, height, frame}, pose,
                            err);
}
