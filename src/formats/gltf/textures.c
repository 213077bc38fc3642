/* Texture references, samplers and images. */
#include "codecs/textures.h"
#include "base/maths.h"
#include "formats/gltf/buffers.h"
#include "formats/gltf/fields.h"
#include "formats/gltf/materials.h"

#include <math.h>
#include <stdio.h>

enum {
    NEAREST = 9728,
    LINEAR = 9729,
    NEAREST_MIPMAP_NEAREST = 9984,
    LINEAR_MIPMAP_NEAREST = 9985,
    NEAREST_MIPMAP_LINEAR = 9986,
    CLAMP_TO_EDGE = 33071,
    MIRRORED_REPEAT = 33648,
};

static toon_wrap read_wrap(toon_gltf *g, const json_t *sampler, const char *key)
{
    switch (toon_gltf_size(g, sampler, key, 0)) {
    case CLAMP_TO_EDGE:
        return TOON_WRAP_CLAMP;
    case MIRRORED_REPEAT:
        return TOON_WRAP_MIRROR;
    default:
        return TOON_WRAP_DEFAULT;
    }
}

static toon_map read_sampler(toon_gltf *g, const json_t *sampler)
{
    toon_map map = {.wrap_u = read_wrap(g, sampler, "wrapS")};
    map.wrap_v = read_wrap(g, sampler, "wrapT");
    if (toon_gltf_size(g, sampler, "magFilter", LINEAR) == NEAREST) {
        map.magnify = TOON_FILTER_NEAREST;
    }
    const size_t minify = toon_gltf_size(g, sampler, "minFilter", 0);
    if (minify == NEAREST || minify == NEAREST_MIPMAP_NEAREST || minify == NEAREST_MIPMAP_LINEAR) {
        map.minify = TOON_FILTER_NEAREST;
    }
    if (minify == NEAREST || minify == LINEAR) {
        map.mip = TOON_MIP_FILTER_OFF;
    } else if (minify == NEAREST_MIPMAP_NEAREST || minify == LINEAR_MIPMAP_NEAREST) {
        map.mip = TOON_MIP_FILTER_NEAREST;
    }
    return map;
}

toon_map toon_surface_texture(toon_surface *s, size_t texture, toon_texels texels)
{
    toon_gltf *g = s->g;
    const json_t *json = toon_gltf_entry(g, "textures", texture);
    const size_t source = toon_gltf_index(g, json, "source", "images");
    if (source == TOON_NO_INDEX) {
        if (!g->images_decoded) {
            toon_gltf_refuse_compression(g, json);
        }
        return (toon_map){0};
    }
    if (toon_loader_color_mips(g->loader, true) == TOON_MIPS_STORED) {
        texels = TOON_TEXELS_DATA;
    }
    const size_t sampler = toon_gltf_index(g, json, "sampler", "samplers");
    toon_map map = read_sampler(g, toon_gltf_entry(g, "samplers", sampler));
    toon_gltf_image *image = &g->images[source];
    map.texture = image->jobs[texels] ? image->jobs[texels]->texture : NULL;
    g->wanted_textures += !image->wanted[texels];
    image->wanted[texels] = true;
    s->uv.reads[0] = true;
    return map;
}

static int choose_uv_set(toon_surface *s, const json_t *reference, size_t set)
{
    if (set == 0) {
        return 0;
    }
    if (!s->uv.reads[1]) {
        s->uv.reads[1] = true;
        s->uv.second_set = set;
    } else if (set != s->uv.second_set) {
        toon_gltf_warn(s->g, reference, "texCoord",
                       "a material reads UV set 0 and one other, so set %zu stands in for set %zu",
                       s->uv.second_set, set);
    }
    return 1;
}

toon_map toon_surface_map(toon_surface *s, const json_t *from, const char *key, toon_texels texels)
{
    toon_gltf *g = s->g;
    const json_t *reference = toon_gltf_object(g, from, key);
    const json_t *transform = toon_gltf_extension(g, reference, "KHR_texture_transform");
    toon_map map =
        toon_surface_texture(s, toon_gltf_index(g, reference, "index", "textures"), texels);
    const size_t set = toon_gltf_size(g, reference, "texCoord", 0);
    map.uv_set = choose_uv_set(s, reference, toon_gltf_size(g, transform, "texCoord", set));
    if (transform) {
        float scale_offset[] = {1, 1, 0, 0};
        toon_gltf_numbers(g, transform, "scale", &scale_offset[0], 2);
        toon_gltf_numbers(g, transform, "offset", &scale_offset[2], 2);
        const double radians = (double)toon_gltf_number(g, transform, "rotation", 0);
        map.rotation = (float)fmod(radians * 180 / TOON_PI, 360);
        toon_map_set_top_down(&map, scale_offset);
    }
    return map;
}

/* Says where an image's bytes are. */
static toon_texture_job locate_image(toon_gltf *g, size_t index)
{
    const json_t *image = toon_gltf_entry(g, "images", index);
    toon_uri uri = toon_gltf_uri(g, image);
    if (uri.file) {
        return (toon_texture_job){.name = uri.file};
    }
    if (!uri.bytes.data) {
        uri.bytes = toon_gltf_view(g, toon_gltf_need_index(g, image, "bufferView", "bufferViews"));
    }
    const size_t room = sizeof "images[18446744073709551615]";
    char *label = NULL;
    if (TOON_GLTF_ARRAY(g, &g->scratch, label, room)) {
        snprintf(label, room, "images[%zu]", index);
    }
    return (toon_texture_job){.name = label, .data = uri.bytes.data, .size = uri.bytes.size};
}

void toon_gltf_decode_images(toon_gltf *g)
{
    toon_texture_job *jobs = toon_gltf_alloc(g, &g->scratch, g->wanted_textures, sizeof *jobs);
    size_t count = 0;
    for (size_t i = 0; jobs && i < toon_gltf_count(g, "images"); i++) {
        for (toon_texels texels = 0; texels < TOON_TEXELS_COUNT; texels++) {
            if (g->images[i].wanted[texels]) {
                jobs[count] = locate_image(g, i);
                jobs[count].mips = texels == TOON_TEXELS_COLOR ? TOON_MIPS_SRGB : TOON_MIPS_STORED;
                g->images[i].jobs[texels] = &jobs[count++];
            }
        }
    }
    if (toon_gltf_ok(g)) {
        toon_gltf_check(
            g, toon_loader_add_textures(g->loader, g->path, jobs, count, g->model, g->err));
    }
    g->images_decoded = true;
}
