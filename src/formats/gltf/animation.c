/* Clips, and the tracks that they are made of. */
#include "base/maths.h"
#include "formats/gltf/accessor.h"
#include "formats/gltf/fields.h"

#include <string.h>

/* A channel whose accessors are open, but not yet decoded. */
typedef struct toon_gltf_channel {
    toon_track track;
    toon_accessor *times, *values; /* NULL if it moves nothing that we know. */
} open_channel;

bool toon_gltf_aim_at_node(toon_track *track, size_t node, const char *path)
{
    static const struct {
        const char *path;
        size_t width;
    } types[] = {
        [TOON_TRACK_TRANSLATION] = {"translation", 3},
        [TOON_TRACK_ROTATION] = {"rotation", 4},
        [TOON_TRACK_SCALE] = {"scale", 3},
        [TOON_TRACK_MORPHS] = {"weights", 1},
    };
    track->target = node;
    for (size_t i = 0; i <= TOON_TRACK_MORPHS && track->target != TOON_NO_INDEX; i++) {
        if (strcmp(types[i].path, path) == 0) {
            track->type = (toon_track_type)i;
            track->width = types[i].width;
            return true;
        }
    }
    return false;
}

static bool read_target(toon_gltf *g, const json_t *channel, toon_track *track)
{
    const json_t *target = toon_gltf_object(g, channel, "target");
    const char *path = toon_gltf_text(g, target, "path", "");
    if (strcmp(path, "pointer") == 0) {
        return toon_gltf_read_pointer(g, target, track);
    }
    const size_t node = toon_gltf_index(g, target, "node", "nodes");
    const bool known = toon_gltf_aim_at_node(track, node, path);
    if (!known && node != TOON_NO_INDEX) {
        toon_gltf_warn(g, target, "path", "\"%.80s\" is not animated", path);
    }
    return known;
}

static const json_t *find_sampler(toon_gltf *g, const json_t *animation, const json_t *channel)
{
    const json_t *samplers = toon_gltf_list(g, animation, "samplers");
    const json_t *sampler =
        toon_gltf_item(g, samplers, toon_gltf_size(g, channel, "sampler", TOON_NO_INDEX));
    if (!sampler) {
        toon_gltf_fail(g, channel, "sampler", "it must name one of the animation's %zu samplers",
                       json_array_size(samplers));
    }
    return sampler;
}

static bool open_track(toon_gltf *g, const json_t *animation, const json_t *channel,
                       open_channel *out)
{
    static const char *const interpolations[] = {
        [TOON_INTERPOLATE_LINEAR] = "LINEAR",
        [TOON_INTERPOLATE_STEP] = "STEP",
        [TOON_INTERPOLATE_CUBIC] = "CUBICSPLINE",
        NULL,
    };
    *out = (open_channel){0};
    toon_track *track = &out->track;
    if (!read_target(g, channel, track)) {
        return false;
    }
    const json_t *sampler = find_sampler(g, animation, channel);
    track->interpolation =
        (toon_interpolation)toon_gltf_choice(g, sampler, "interpolation", interpolations);
    out->times = toon_gltf_accessor(g, sampler, "input", 1, 1, 1);
    track->key_count = out->times ? out->times->count : 1;
    const size_t rows = track->key_count * (track->interpolation == TOON_INTERPOLATE_CUBIC ? 3 : 1);
    out->values = toon_gltf_accessor(g, sampler, "output", rows, track->width, track->width);
    if (!out->times || !out->values) {
        toon_gltf_fail(g, sampler, NULL, "it needs an input and an output");
        return false;
    }
    if (track->type == TOON_TRACK_MORPHS) {
        track->width = out->values->count / rows;
    }
    return true;
}

static void plan_keys(toon_gltf *g, toon_accessor *accessor)
{
    if (!accessor->planned) {
        accessor->planned = true;
        toon_gltf_expect(g, accessor->count, accessor->width * sizeof(float));
    }
}

static open_channel *open_clip(toon_gltf *g, const json_t *animation)
{
    const json_t *channels = toon_gltf_list(g, animation, "channels");
    open_channel *open = toon_gltf_alloc(g, &g->scratch, json_array_size(channels), sizeof *open);
    for (size_t i = 0; i < json_array_size(channels) && toon_gltf_ok(g); i++) {
        if (open_track(g, animation, toon_gltf_item(g, channels, i), &open[i])) {
            plan_keys(g, open[i].times);
            plan_keys(g, open[i].values);
            /* Playing may visit every key and column, even of a sampler that is shared. */
            toon_gltf_expect(g, open[i].track.key_count + open[i].track.width, sizeof(float));
        }
    }
    return open;
}

void toon_gltf_plan_clips(toon_gltf *g)
{
    const size_t count = toon_gltf_count(g, "animations");
    g->channels = toon_gltf_alloc(g, &g->scratch, count, sizeof(open_channel *));
    for (size_t clip = 0; clip < count && toon_gltf_ok(g); clip++) {
        g->channels[clip] = open_clip(g, toon_gltf_entry(g, "animations", clip));
    }
}

static const float *decode_keys(toon_gltf *g, toon_accessor *accessor)
{
    float *keys = NULL;
    if (!accessor->keys && TOON_GLTF_ARRAY(g, g->keys, keys, accessor->count * accessor->width)) {
        toon_gltf_read_finite(g, accessor, accessor->count, keys, accessor->width);
        accessor->keys = keys;
        accessor->rising = true;
        for (size_t i = 1; i < accessor->count; i++) {
            accessor->rising &= keys[i - 1] <= keys[i];
        }
    }
    return accessor->keys;
}

bool toon_gltf_read_track(toon_gltf *g, size_t clip, size_t channel, toon_track *out)
{
    const open_channel open = g->channels[clip][channel];
    if (!open.values) {
        return false;
    }
    *out = open.track;
    out->times = decode_keys(g, open.times);
    out->values = decode_keys(g, open.values);
    if (!open.times->rising) {
        toon_gltf_fail(g, open.times->json, NULL, "it holds the times of keys, which must rise");
    }
    return toon_gltf_ok(g);
}

static void read_clip(toon_gltf *g, size_t index, toon_motion *clip)
{
    const json_t *animation = toon_gltf_entry(g, "animations", index);
    const json_t *channels = toon_gltf_list(g, animation, "channels");
    clip->model = g->model;
    clip->name = toon_gltf_copy_text(g, toon_gltf_text(g, animation, "name", ""));
    if (!TOON_GLTF_ARRAY(g, &g->model->arena, clip->tracks, json_array_size(channels))) {
        return;
    }
    for (size_t i = 0; i < json_array_size(channels); i++) {
        toon_track track;
        if (toon_gltf_read_track(g, index, i, &track)) {
            toon_motion_add_track(clip, &track);
        }
    }
}

void toon_gltf_read_clips(toon_gltf *g)
{
    toon_model *model = g->model;
    const size_t count = toon_gltf_count(g, "animations");
    if (!TOON_GLTF_ARRAY(g, &model->arena, model->clips, count)) {
        return;
    }
    model->clip_count = count;
    for (size_t i = 0; i < count && toon_gltf_check(g, toon_loader_check_cancel(g->loader, g->err));
         i++) {
        read_clip(g, i, &model->clips[i]);
    }
}
