/* Building a model. */
#include "model/model.h"

#include "base/error.h"
#include "base/maths.h"
#include "base/memory.h"
#include "base/text.h"
#include "base/transform.h"
#include "mesh/mesh.h"

toon_status toon_model_create(const toon_allocator *allocator, const char *format,
                              toon_color_space color_space, toon_model **out, toon_error *err)
{
    toon_model *model = toon_alloc(allocator, 1, sizeof *model);
    *out = model;
    if (!model) {
        return toon_fail_memory(err);
    }
    *model = (toon_model){
        .allocator = *allocator,
        .arena = {.allocator = *allocator},
        .info = {.format = format, .color_space = color_space},
        .rig = {.blink = TOON_NO_INDEX},
        .root = toon_mat4_identity(),
    };
    for (size_t i = 0; i < TOON_BONE_COUNT; i++) {
        model->bones[i] = TOON_NO_INDEX;
    }
    return TOON_OK;
}

void toon_model_destroy(toon_model *model)
{
    if (!model) {
        return;
    }
    for (size_t i = 0; i < model->texture_count; i++) {
        toon_texture_destroy(model->textures[i]);
    }
    for (size_t i = 0; i < model->part_count; i++) {
        toon_mesh_destroy(model->parts[i].mesh);
    }
    toon_free(&model->allocator, (void *)model->textures);
    toon_free(&model->allocator, model->materials);
    toon_free(&model->allocator, model->parts);
    toon_free(&model->allocator, model->shapes);
    toon_free(&model->allocator, model->nodes);
    toon_arena_clear(&model->arena);
    toon_free(&model->allocator, model);
}

toon_status toon_model_add_texture(toon_model *model, toon_texture *texture, toon_error *err)
{
    if (!toon_reserve(&model->allocator, (void *)&model->textures, model->texture_count + 1,
                      sizeof(toon_texture *))) {
        toon_texture_destroy(texture);
        return toon_fail_memory(err);
    }
    model->textures[model->texture_count++] = texture;
    return TOON_OK;
}

/* In English or in Japanese. A chair has none. */
static bool names_hair(const char *name)
{
    for (const char *at = name; *at; at++) {
        const toon_text word = {at, memchr(at, '\0', 4) ? at : at + 4};
        if (toon_text_is(word, "hair") &&
            (at == name || *at == 'H' || toon_lower_case(at[-1]) != 'c')) {
            return true;
        }
    }
    return strstr(name, "\xE9\xAB\xAA") != NULL;
}

toon_status toon_model_add_material(toon_model *model, const char *name,
                                    const toon_material *settings, toon_origin origin,
                                    toon_error *err)
{
    TOON_TRY(toon_arena_string(&model->arena, name, &name, err));
    if (!TOON_RESERVE(&model->allocator, model->materials, model->material_count + 1)) {
        return toon_fail_memory(err);
    }
    model->materials[model->material_count++] =
        (toon_model_material){name, *settings, origin, .is_hair = names_hair(name)};
    return TOON_OK;
}

static void count_part(toon_shape *shape, const toon_mesh *mesh)
{
    shape->vertex_count += mesh->vertex_count;
    shape->triangle_count += mesh->triangle_count;
    if (mesh->morph_target_count > shape->morph_count) {
        shape->morph_count = mesh->morph_target_count;
    }
    if (mesh->joint_count > shape->joint_count) {
        shape->joint_count = mesh->joint_count;
    }
}

toon_status toon_model_add_empty_shape(toon_model *model, size_t part_count, toon_error *err)
{
    if (!TOON_RESERVE(&model->allocator, model->shapes, model->shape_count + 1) ||
        !TOON_RESERVE(&model->allocator, model->parts, model->part_count + part_count)) {
        return toon_fail_memory(err);
    }
    model->shapes[model->shape_count++] =
        (toon_shape){.first_part = model->part_count, .part_count = part_count};
    for (size_t i = 0; i < part_count; i++) {
        model->parts[model->part_count++] = (toon_part){0};
    }
    return TOON_OK;
}

toon_status toon_model_fill_shape(toon_model *model, size_t index, const toon_mesh_desc *descs,
                                  const size_t *materials, toon_pool *pool, toon_error *err)
{
    toon_shape *shape = &model->shapes[index];
    toon_mesh **meshes =
        (toon_mesh **)toon_alloc(&model->allocator, shape->part_count, sizeof(toon_mesh *));
    if (!meshes) {
        return toon_fail_memory(err);
    }
    const toon_status status = toon_mesh_create_parts(descs, shape->part_count, pool, meshes, err);
    for (size_t i = 0; status == TOON_OK && i < shape->part_count; i++) {
        model->parts[shape->first_part + i] = (toon_part){meshes[i], materials[i]};
        count_part(shape, meshes[i]);
    }
    toon_free(&model->allocator, (void *)meshes);
    return status;
}

toon_status toon_model_add_shape(toon_model *model, const toon_mesh_desc *descs,
                                 const size_t *materials, size_t count, toon_pool *pool,
                                 toon_error *err)
{
    TOON_TRY(toon_model_add_empty_shape(model, count, err));
    return toon_model_fill_shape(model, model->shape_count - 1, descs, materials, pool, err);
}

toon_status toon_model_add_node(toon_model *model, const char *name, size_t shape, toon_error *err)
{
    TOON_TRY(toon_arena_string(&model->arena, name, &name, err));
    if (!TOON_RESERVE(&model->allocator, model->nodes, model->node_count + 1)) {
        return toon_fail_memory(err);
    }
    model->nodes[model->node_count++] = (toon_node){
        .name = name,
        .parent = TOON_NO_INDEX,
        .shape = shape,
        .skin = TOON_NO_INDEX,
        .rest = toon_transform_identity(),
        .instance_count = 1,
    };
    return TOON_OK;
}

void toon_material_derive_shade(toon_material *material)
{
    const toon_rgb cool = {0.66f, 0.63f, 0.80f};
    const toon_rgba base = material->base_color;
    material->sss_map = material->base_map;
    material->sss_color = (toon_rgb){base.r * cool.r, base.g * cool.g, base.b * cool.b};
    material->banding = toon_banding_smoothstep(0.58f, 0.62f);
}

/* Black shows no tint, so it gets a plain one. */
static float tint_of(float shade, float base)
{
    return base > 0.001f ? shade / base : 0.75f;
}

toon_rgb toon_material_shade_tint(const toon_material *material)
{
    const toon_rgb shade = material->sss_color;
    const toon_rgba base = material->base_color;
    return (toon_rgb){tint_of(shade.r, base.r), tint_of(shade.g, base.g), tint_of(shade.b, base.b)};
}
