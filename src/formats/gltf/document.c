/* Opening a file: the GLB container, the version and the extensions that it requires. */
#include "base/memory.h"
#include "formats/gltf/accessor.h"
#include "formats/gltf/fields.h"

#include <string.h>

enum {
    GLB_HEADER = 12,
    CHUNK_HEADER = 8,
};

/* Takes the chunk at the start of `rest`, if it is whole and of that type. */
static toon_bytes take_chunk(toon_bytes *rest, const char type[4])
{
    if (rest->size < CHUNK_HEADER || memcmp(rest->data + 4, type, 4) != 0) {
        return (toon_bytes){0};
    }
    const toon_bytes chunk = {rest->data + CHUNK_HEADER, toon_little_endian(rest->data, 4)};
    if (chunk.size > rest->size - CHUNK_HEADER) {
        return (toon_bytes){0};
    }
    *rest = (toon_bytes){chunk.data + chunk.size, rest->size - CHUNK_HEADER - chunk.size};
    return chunk;
}

static void refuse_version(toon_gltf *g)
{
    toon_gltf_check(g, toon_fail(g->err, TOON_ERROR_UNSUPPORTED,
                                 "it is not glTF 2.0, the only version that is supported; convert "
                                 "a glTF 1.0 file with `gltf-pipeline -i IN -o OUT.glb`"));
}

/* Returns the JSON. */
static toon_bytes unpack(toon_gltf *g, toon_bytes file)
{
    if (file.size < 4 || memcmp(file.data, "glTF", 4) != 0) {
        return file;
    }
    const size_t length =
        file.size < GLB_HEADER ? GLB_HEADER : toon_little_endian(file.data + 8, 4);
    if (file.size < length) {
        toon_gltf_fail(g, NULL, NULL, "it is cut short, at %zu of %zu bytes", file.size, length);
        return file;
    }
    if (toon_little_endian(file.data + 4, 4) != 2) {
        refuse_version(g);
    }
    toon_bytes rest = {file.data + GLB_HEADER, file.size - GLB_HEADER};
    const toon_bytes json = take_chunk(&rest, "JSON");
    g->binary = take_chunk(&rest, "BIN");
    if (!json.data) {
        toon_gltf_fail(g, NULL, NULL, "its JSON chunk is missing or cut short");
    }
    return json;
}

#define UNPACK "unpack it with `gltf-transform copy IN OUT.glb`"
#define TO_PNG "convert its images with `gltf-transform png IN OUT.glb --formats '*'`"

/* The common extensions that we do not read, and last a row for any other. */
static const struct {
    const char *name, *known_as, *remedy;
} compressions[] = {
#if !TOON_HAS_MESHOPTIMIZER
    {"EXT_meshopt_compression", " (meshopt)", "build with libmeshoptimizer-dev, " UNPACK},
#endif
#if !TOON_HAS_WEBP
    {"EXT_texture_webp", " (WebP)", "build with libwebp-dev, " TO_PNG},
#endif
    {"KHR_meshopt_compression", " (meshopt)", UNPACK},
    {"KHR_texture_basisu", " (KTX2)",
     "convert its images with `gltf-transform ktxdecompress IN OUT.glb`"},
    {"EXT_texture_avif", " (AVIF)", TO_PNG},
    {NULL, "", "convert it in Blender"},
};

static void refuse_extension(toon_gltf *g, const char *name)
{
    size_t i = 0;
    while (compressions[i].name && strcmp(compressions[i].name, name) != 0) {
        i++;
    }
    toon_gltf_check(g, toon_fail(g->err, TOON_ERROR_UNSUPPORTED,
                                 "it requires the extension %.80s%s, which is not supported; %s, "
                                 "or export it again without that extension",
                                 name, compressions[i].known_as, compressions[i].remedy));
}

void toon_gltf_refuse_compression(toon_gltf *g, const json_t *json)
{
    for (size_t i = 0; compressions[i].name; i++) {
        if (toon_gltf_extension(g, json, compressions[i].name)) {
            refuse_extension(g, compressions[i].name);
        }
    }
}

static const char *const own_extensions[] = {"EXT_mesh_gpu_instancing",
#if TOON_HAS_MESHOPTIMIZER
                                             "EXT_meshopt_compression",
#endif
#if TOON_HAS_WEBP
                                             "EXT_texture_webp",
#endif
                                             "KHR_draco_mesh_compression",
                                             "KHR_animation_pointer",
                                             "KHR_lights_punctual",
                                             "KHR_materials_emissive_strength",
                                             "KHR_materials_pbrSpecularGlossiness",
                                             "KHR_materials_transmission",
                                             "KHR_materials_unlit",
                                             "KHR_mesh_quantization",
                                             "KHR_node_visibility",
                                             "KHR_texture_transform",
                                             "VRMC_materials_hdr_emissiveMultiplier",
                                             NULL};

static bool is_among(const char *name, const char *const *names)
{
    while (*names && strcmp(*names, name) != 0) {
        names++;
    }
    return *names != NULL;
}

static bool has_mark(const char *name, const char *const *marks)
{
    while (*marks && !strstr(name, *marks)) {
        marks++;
    }
    return *marks != NULL;
}

/* A model can be drawn without any that is about its materials, its lights or its making. */
static const char *const dispensable[] = {"_materials_", "_lights_", "_xmp", NULL};

/* These change only the gloss, have a plain twin in the file, or are about nothing that is drawn.
 */
/* clang-format off */
static const char *const unseen[] = {
    "_materials_anisotropy", "_materials_clearcoat", "_materials_dispersion", "_materials_ior",
    "_materials_iridescence", "_materials_sheen", "_materials_specular", "_materials_variants",
    "_compression", "_texture_", "_lod", "_lights_", "_xmp", "_metadata", "_audio", "_physics",
    "_shapes", "_ngon_", NULL};
/* clang-format on */

static void check_extensions(toon_gltf *g, const char *key, bool required)
{
    const json_t *names = toon_gltf_list(g, g->root, key);
    for (size_t i = 0; i < json_array_size(names); i++) {
        const json_t *entry = json_array_get(names, i);
        const char *name = json_string_value(entry);
        if (!name || is_among(name, own_extensions) || is_among(name, g->layer->extensions)) {
            continue;
        }
        if (required && !has_mark(name, dispensable)) {
            refuse_extension(g, name);
        } else if (required == has_mark(name, unseen)) { /* So one in both lists warns once. */
            toon_gltf_warn(g, entry, NULL, "the model is drawn without %.80s", name);
        }
    }
}

/* Any 2.x can be read as 2.0, unless its minVersion says otherwise. */
static void check_requirements(toon_gltf *g)
{
    const json_t *asset = toon_gltf_object(g, g->root, "asset");
    if (!asset) {
        toon_gltf_fail(g, NULL, NULL, "it is JSON, but has no \"asset\", so it is not glTF");
    }
    const char *version = json_string_value(json_object_get(asset, "version"));
    if (version && version[0] != '2') {
        refuse_version(g);
    }
    const char *least = json_string_value(json_object_get(asset, "minVersion"));
    if (least && least[0] > '1' && strcmp(least, "2.0") != 0) {
        toon_gltf_check(g, toon_fail(g->err, TOON_ERROR_UNSUPPORTED,
                                     "asset.minVersion: it needs a reader of glTF %.20s, and this "
                                     "one reads 2.0; export it as glTF 2.0",
                                     least));
    }
    check_extensions(g, "extensionsRequired", true);
    check_extensions(g, "extensionsUsed", false);
}

static void start_model(toon_gltf *g)
{
    if (toon_gltf_check(g, toon_model_create(&g->loader->allocator, "glTF", TOON_COLOR_LINEAR,
                                             &g->model, g->err))) {
        g->keys = &g->model->arena;
    }
    g->buffers = toon_gltf_alloc(g, &g->scratch, toon_gltf_count(g, "buffers"), sizeof *g->buffers);
    g->views = toon_gltf_alloc(g, &g->scratch, toon_gltf_count(g, "bufferViews"), sizeof *g->views);
    g->accessors =
        toon_gltf_alloc(g, &g->scratch, toon_gltf_count(g, "accessors"), sizeof *g->accessors);
}

void toon_gltf_begin(toon_gltf *g, const toon_gltf_layer *layer, toon_loader *loader,
                     const toon_file *file, toon_error *err)
{
    static toon_gltf_step *const steps[] = {check_requirements, start_model};
    *g = (toon_gltf){.loader = loader,
                     .layer = layer,
                     .path = file->path,
                     .err = err,
                     .scratch = {.allocator = loader->allocator}};
    const toon_bytes json = unpack(g, (toon_bytes){file->data, file->size});
    if (toon_gltf_ok(g)) {
        toon_gltf_check(g, toon_json_parse_on(loader, json.data, json.size, &g->root, g->err));
    }
    toon_gltf_run(g, steps, TOON_COUNT_OF(steps));
}

void toon_gltf_run(toon_gltf *g, toon_gltf_step *const *steps, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        if (toon_gltf_check(g, toon_loader_check_cancel(g->loader, g->err))) {
            steps[i](g);
        }
    }
}

toon_status toon_gltf_end(toon_gltf *g)
{
    for (size_t i = 0; g->buffers && i < toon_gltf_count(g, "buffers"); i++) {
        toon_loader_release(g->loader, &g->buffers[i].file);
    }
    toon_arena_clear(&g->scratch);
    toon_model_destroy(g->model);
    toon_json_release_on(g->loader, g->root);
    return g->status;
}
