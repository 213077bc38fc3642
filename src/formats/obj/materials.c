/* From the materials of MTL files to toon materials and their textures. */
#include "codecs/textures.h"
#include "formats/obj/names.h"
#include "formats/obj/reader.h"
#include "model/model.h"

typedef struct converter {
    toon_obj_reader *reader;
    toon_model *model;
    toon_mtl_entry *entries;    /* Per material; zero if it has no definition. */
    toon_mtl_material *sources; /* Likewise. */
    toon_texture_job **slots;   /* TOON_MTL_SLOTS per material; NULL where there is no map. */
    toon_texture_job *jobs;
    size_t job_count;
} converter;

/* The alpha map has no texture of its own: it goes into the diffuse one. */
static toon_text file_in(const converter *c, size_t slot)
{
    return c->sources[slot / TOON_MTL_SLOTS].maps[slot % TOON_MTL_SLOTS].file;
}

static char channel_in(const converter *c, size_t slot)
{
    return c->sources[slot / TOON_MTL_SLOTS].maps[slot % TOON_MTL_SLOTS].channel;
}

static toon_status add_job(converter *c, size_t slot, bool masked, toon_error *err)
{
    const toon_mtl_slot kind = slot % TOON_MTL_SLOTS;
    char *name = NULL;
    char *alpha_name = NULL;
    if (!toon_text_is_empty(file_in(c, slot))) {
        TOON_TRY(toon_obj_string(c->reader, file_in(c, slot), &name, err));
    }
    if (masked) {
        TOON_TRY(toon_obj_string(c->reader, file_in(c, slot + TOON_MTL_ALPHA), &alpha_name, err));
    }
    const bool color = kind == TOON_MTL_DIFFUSE || kind == TOON_MTL_EMISSION;
    c->slots[slot] = &c->jobs[c->job_count++];
    *c->slots[slot] = (toon_texture_job){
        .name = name,
        .referrer = c->entries[slot / TOON_MTL_SLOTS].path,
        .overlay = {.name = alpha_name,
                    .channel = (char)(masked ? channel_in(c, slot + TOON_MTL_ALPHA) : 0)},
        .mips = color ? toon_loader_color_mips(c->reader->loader, false) : TOON_MIPS_STORED,
        .inspect = kind == TOON_MTL_DIFFUSE || kind == TOON_MTL_BUMP,
    };
    return TOON_OK;
}

/* Two maps share a texture if they are of one kind, name one file from one library, and have the
 * same alpha map, if any. An alpha map that is the diffuse map itself adds nothing, unless it
 * names a channel. */
static toon_status plan_textures(converter *c, toon_error *err)
{
    toon_obj_reader *r = c->reader;
    const size_t count = r->material_count * TOON_MTL_SLOTS;
    toon_obj_key *keys = NULL;
    if (!TOON_ARENA_ARRAY(&r->arena, keys, count) || !TOON_ARENA_ARRAY(&r->arena, c->jobs, count) ||
        !(c->slots = (toon_texture_job **)toon_arena_alloc(&r->arena, count,
                                                           sizeof(toon_texture_job *)))) {
        return toon_fail_memory(err);
    }
    for (size_t i = 0; i < count; i++) {
        const uint64_t library = (uintptr_t)c->entries[i / TOON_MTL_SLOTS].path;
        keys[i] = (toon_obj_key){file_in(c, i), library << 7 | (uint8_t)channel_in(c, i), 0};
    }
    TOON_TRY(toon_obj_match_keys(&r->loader->allocator, keys, count, false, err));
    for (size_t i = 0; i < count; i++) {
        const size_t kind = i % TOON_MTL_SLOTS;
        const size_t second =
            kind == TOON_MTL_DIFFUSE ? count + keys[i + TOON_MTL_ALPHA].first : kind;
        keys[i].scope = keys[i].first * (2 * count) + second;
    }
    TOON_TRY(toon_obj_match_keys(&r->loader->allocator, keys, count, false, err));
    for (size_t i = 0; i < count; i++) {
        const size_t kind = i % TOON_MTL_SLOTS;
        const bool masked = kind == TOON_MTL_DIFFUSE &&
                            !toon_text_is_empty(file_in(c, i + TOON_MTL_ALPHA)) &&
                            (channel_in(c, i + TOON_MTL_ALPHA) ||
                             !toon_text_equal(file_in(c, i), file_in(c, i + TOON_MTL_ALPHA)));
        if (keys[i].first != i) {
            c->slots[i] = c->slots[keys[i].first];
        } else if (masked || (kind != TOON_MTL_ALPHA && !toon_text_is_empty(file_in(c, i)))) {
            TOON_TRY(add_job(c, i, masked, err));
        }
    }
    return TOON_OK;
}

static toon_map make_map(const toon_mtl_map *map, const toon_texture_job *job)
{
    if (!job || !job->texture) {
        return (toon_map){0};
    }
    const toon_wrap wrap = map->clamp ? TOON_WRAP_CLAMP : TOON_WRAP_DEFAULT;
    return (toon_map){.texture = job->texture,
                      .wrap_u = wrap,
                      .wrap_v = wrap,
                      .offset = map->offset,
                      .scale = map->scale};
}

/* Exporters write a black colour beside a map to mean that the map replaces it. */
static toon_rgb tint_for(toon_rgb color, const toon_map *map)
{
    const bool black = color.r == 0 && color.g == 0 && color.b == 0;
    return black && map->texture ? (toon_rgb){1, 1, 1} : color;
}

static void set_base(const toon_mtl_material *source, const toon_texture_job *job,
                     toon_material *out)
{
    const bool has_diffuse = job && job->name;
    out->base_map = make_map(&source->maps[has_diffuse ? TOON_MTL_DIFFUSE : TOON_MTL_ALPHA], job);
    const toon_rgb tint = has_diffuse ? tint_for(source->diffuse, &out->base_map) : source->diffuse;
    out->base_color = (toon_rgba){tint.r, tint.g, tint.b, source->alpha};
    const toon_coverage coverage = job ? job->coverage : TOON_COVERAGE_OPAQUE;
    if (source->alpha < 1 || coverage == TOON_COVERAGE_TRANSLUCENT) {
        out->alpha = TOON_ALPHA_BLEND;
    } else if (coverage == TOON_COVERAGE_CUTOUT) {
        out->alpha = TOON_ALPHA_MASK;
    } else if (out->base_map.texture) {
        out->alpha = TOON_ALPHA_OPAQUE;
    }
    toon_material_derive_shade(out);
}

static toon_material convert(const toon_mtl_material *source, toon_texture_job *const *jobs,
                             bool has_colors)
{
    toon_material material = toon_material_default();
    set_base(source, jobs[TOON_MTL_DIFFUSE], &material);
    material.tint_by_vertex_color = has_colors && !material.base_map.texture;

    material.emission.map = make_map(&source->maps[TOON_MTL_EMISSION], jobs[TOON_MTL_EMISSION]);
    if (material.emission.map.texture || !jobs[TOON_MTL_EMISSION]) {
        material.emission.color = tint_for(source->emission, &material.emission.map);
    }

    const bool bump_serves =
        !jobs[TOON_MTL_NORMAL] && jobs[TOON_MTL_BUMP] && jobs[TOON_MTL_BUMP]->holds_normals;
    const toon_mtl_slot slot = bump_serves ? TOON_MTL_BUMP : TOON_MTL_NORMAL;
    if (jobs[slot]) {
        material.normal_map = (toon_normal_map){make_map(&source->maps[slot], jobs[slot]),
                                                source->maps[slot].strength};
    }
    return material;
}

static toon_status warn_of_skipped_maps(const converter *c, size_t index, toon_error *err)
{
    toon_texture_job *const *jobs = &c->slots[index * TOON_MTL_SLOTS];
    const toon_texture_job *bump = jobs[TOON_MTL_NORMAL] ? NULL : jobs[TOON_MTL_BUMP];
    if (!bump || !bump->texture || bump->holds_normals) {
        return TOON_OK;
    }
    return toon_loader_warn(c->reader->loader, err, TOON_ERROR_UNSUPPORTED,
                            "%s: %s is a height map, so it is skipped; convert it to a normal map",
                            c->entries[index].path, bump->name);
}

static toon_status add_materials(const converter *c, toon_error *err)
{
    toon_obj_reader *r = c->reader;
    const toon_material plain = toon_material_default();
    bool any_bare = false;
    for (size_t i = 0; i < r->part_count; i++) {
        any_bare = any_bare || r->parts[i].material == r->material_count;
    }
    for (size_t i = 0; i < r->material_count; i++) {
        const toon_material material =
            c->entries[i].path
                ? convert(&c->sources[i], &c->slots[i * TOON_MTL_SLOTS], r->colors != NULL)
                : plain;
        TOON_TRY(warn_of_skipped_maps(c, i, err));
        char *name = NULL;
        TOON_TRY(toon_obj_string(r, r->materials[i].name, &name, err));
        /* Exporters add a stand-in of their own, last and under the same name. */
        const bool stand_in =
            !any_bare && i + 1 == r->material_count && strcmp(name, "default") == 0;
        TOON_TRY(toon_model_add_material(c->model, name, &material,
                                         stand_in ? TOON_ORIGIN_STAND_IN : TOON_ORIGIN_FILE, err));
    }
    return any_bare
               ? toon_model_add_material(c->model, "default", &plain, TOON_ORIGIN_STAND_IN, err)
               : TOON_OK;
}

/* Some exporters write Tr 1 or d 0 for a material that is opaque. That is plain only where it
 * leaves nothing to see. */
static toon_status reveal_if_invisible(const converter *c, toon_error *err)
{
    const toon_obj_reader *r = c->reader;
    bool invisible = r->part_count > 0;
    for (size_t i = 0; invisible && i < r->part_count; i++) {
        const size_t material = r->parts[i].material;
        invisible = material < r->material_count && c->entries[material].path &&
                    c->sources[material].alpha == 0;
    }
    if (!invisible) {
        return TOON_OK;
    }
    for (size_t i = 0; i < r->part_count; i++) {
        c->sources[r->parts[i].material].alpha = 1;
    }
    return toon_loader_warn(r->loader, err, TOON_ERROR_FORMAT,
                            "%s: Tr 1 or d 0 makes the whole model invisible, so it is drawn "
                            "opaque; write d 1",
                            c->entries[r->parts[0].material].path);
}

toon_status toon_obj_add_materials(toon_obj_reader *reader, toon_model *model, toon_error *err)
{
    const size_t count = reader->material_count;
    converter c = {.reader = reader, .model = model};
    TOON_TRY(toon_loader_expect(reader->loader, count, 2 * sizeof(toon_model_material), err));
    if (!TOON_ARENA_ARRAY(&reader->arena, c.entries, count) ||
        !TOON_ARENA_ARRAY(&reader->arena, c.sources, count)) {
        return toon_fail_memory(err);
    }
    if (count > 0) {
        TOON_TRY(toon_obj_find_materials(reader, c.entries, err));
    }
    for (size_t i = 0; i < count; i++) {
        if (c.entries[i].path) {
            TOON_TRY(toon_mtl_read(reader->loader, &c.entries[i], &c.sources[i], err));
        }
    }
    TOON_TRY(reveal_if_invisible(&c, err));
    TOON_TRY(plan_textures(&c, err));
    TOON_TRY(
        toon_loader_add_textures(reader->loader, reader->path, c.jobs, c.job_count, model, err));
    return add_materials(&c, err);
}
