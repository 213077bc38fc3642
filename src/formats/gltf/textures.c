/* Texture references, samplers and images. */
#include "codecs/textures.h"
#include "base/maths.h"
#include "formats/gltf/buffers.h"
#include "formats/gltf/fields.h"
#include "formats/gltf/mixes.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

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

/* Returns a texture's image, or TOON_NO_INDEX. */
static size_t find_image(toon_gltf *g, size_t texture)
{
    const json_t *json = toon_gltf_entry(g, "textures", texture);
    size_t source = toon_gltf_index(g, json, "source", "images");
    if (TOON_HAS_WEBP && source == TOON_NO_INDEX) {
        const json_t *webp = toon_gltf_extension(g, json, "EXT_texture_webp");
        source = toon_gltf_index(g, webp, "source", "images");
    }
    if (json && source == TOON_NO_INDEX && !g->images_decoded) {
        toon_gltf_refuse_compression(g, json);
        toon_gltf_warn(g, json, NULL, "it names no image that can be read, so it is skipped");
    }
    return source;
}

static toon_map sampler_of(toon_surface *s, size_t texture)
{
    toon_gltf *g = s->g;
    const json_t *json = toon_gltf_entry(g, "textures", texture);
    const size_t sampler = toon_gltf_index(g, json, "sampler", "samplers");
    s->uv.reads[0] = true;
    return read_sampler(g, toon_gltf_entry(g, "samplers", sampler));
}

toon_map toon_surface_texture(toon_surface *s, size_t texture, toon_texels texels)
{
    toon_gltf *g = s->g;
    const size_t source = find_image(g, texture);
    if (source == TOON_NO_INDEX) {
        return (toon_map){0};
    }
    if (toon_loader_color_mips(g->loader, true) == TOON_MIPS_STORED) {
        texels = TOON_TEXELS_DATA;
    }
    toon_map map = sampler_of(s, texture);
    toon_gltf_image *image = &g->images[source];
    map.texture = image->jobs[texels] ? image->jobs[texels]->texture : NULL;
    s->coverage = image->jobs[texels] ? image->jobs[texels]->coverage : TOON_COVERAGE_OPAQUE;
    g->wanted_textures += !image->wanted[texels];
    image->wanted[texels] = true;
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

/* Gives a map the UV set and transform of a texture reference. */
static toon_map place_map(toon_surface *s, const json_t *reference, toon_map map)
{
    toon_gltf *g = s->g;
    const json_t *transform = toon_gltf_extension(g, reference, "KHR_texture_transform");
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

toon_map toon_surface_map(toon_surface *s, const json_t *from, const char *key, toon_texels texels)
{
    const json_t *reference = toon_gltf_object(s->g, from, key);
    const size_t texture = toon_gltf_index(s->g, reference, "index", "textures");
    return place_map(s, reference, toon_surface_texture(s, texture, texels));
}

static bool are_placed_alike(toon_gltf *g, const json_t *first, const json_t *second)
{
    const json_t *ours = toon_gltf_extension(g, first, "KHR_texture_transform");
    const json_t *theirs = toon_gltf_extension(g, second, "KHR_texture_transform");
    return toon_gltf_size(g, first, "texCoord", 0) == toon_gltf_size(g, second, "texCoord", 0) &&
           (ours == theirs || json_equal(ours, theirs));
}

/* Finds the recipe among an image's, and adds it if the images are still to be decoded. */
static const toon_gltf_mix *find_mix(toon_gltf *g, toon_gltf_image *image,
                                     const toon_mix_recipe *recipe)
{
    toon_gltf_mix *mix = image->mixes;
    while (mix && memcmp((const char *)&mix->recipe, (const char *)recipe, sizeof *recipe) != 0 &&
           toon_gltf_expect(g, 1, 1)) { /* The search is work too. */
        mix = mix->next;
    }
    if (!mix && !g->images_decoded && TOON_GLTF_ARRAY(g, &g->scratch, mix, 1)) {
        *mix = (toon_gltf_mix){.recipe = *recipe, .next = image->mixes};
        for (size_t i = 0; i < 256; i++) {
            mix->light[i] = toon_srgb_decode((float)i / 255);
        }
        image->mixes = mix;
        g->wanted_textures++;
    }
    return mix;
}

toon_map toon_surface_mixed_map(toon_surface *s, const json_t *base, const json_t *overlay,
                                toon_mix_recipe recipe)
{
    toon_gltf *g = s->g;
    recipe.base = find_image(g, toon_gltf_index(g, base, "index", "textures"));
    recipe.overlay = find_image(g, toon_gltf_index(g, overlay, "index", "textures"));
    const bool has_base = recipe.base != TOON_NO_INDEX;
    if (!has_base && recipe.overlay == TOON_NO_INDEX) {
        return (toon_map){0};
    }
    if (has_base && overlay && !are_placed_alike(g, base, overlay)) {
        toon_gltf_warn(g, overlay, NULL, "it takes the UV set and transform of the colour map");
    }
    const json_t *reference = has_base ? base : overlay;
    const toon_gltf_mix *mix =
        find_mix(g, &g->images[has_base ? recipe.base : recipe.overlay], &recipe);
    toon_map map = sampler_of(s, toon_gltf_index(g, reference, "index", "textures"));
    map.texture = mix && mix->job ? mix->job->texture : NULL;
    return place_map(s, reference, map);
}

/* Says where an image's bytes are. */
static toon_texture_job locate_image(toon_gltf *g, size_t index)
{
    const json_t *image = toon_gltf_entry(g, "images", index);
    if (!image) {
        return (toon_texture_job){0};
    }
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

static toon_texture_job mix_job(toon_gltf *g, const toon_gltf_mix *mix)
{
    const toon_texture_job second = locate_image(g, mix->recipe.overlay);
    toon_texture_job job = locate_image(g, mix->recipe.base);
    job.overlay = (toon_overlay){second.name, second.data, second.size, mix->recipe.mix, mix, 0};
    job.mips = toon_loader_color_mips(g->loader, true);
    return job;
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
                jobs[count].inspect = g->layer == &toon_gltf_converted_layer;
                g->images[i].jobs[texels] = &jobs[count++];
            }
        }
        for (toon_gltf_mix *mix = g->images[i].mixes; mix; mix = mix->next) {
            jobs[count] = mix_job(g, mix);
            mix->job = &jobs[count++];
        }
    }
    if (toon_gltf_ok(g)) {
        g->loader->bytes_ahead = g->expected_bytes;
        toon_gltf_check(
            g, toon_loader_add_textures(g->loader, g->path, jobs, count, g->model, g->err));
    }
    g->loader->bytes_ahead = 0;
    g->images_decoded = true;
}
