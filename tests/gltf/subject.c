#include "gltf/subject.h"

#include "mesh/deform.h"
#include "pose/draw.h"

#include <stdio.h>
#include <stdlib.h>

const char quad[] = "'nodes':[{'name':'quad', 'mesh':0}], 'materials':[{'name':'paint'}],"
                    "'meshes':[{'primitives':[{"
                    "  'material':0, 'indices':'@SCALAR u16 0 1 2  0 2 3', 'attributes':{"
                    "  'POSITION':'@VEC3 f32 -1 -1 0  1 -1 0  1 1 0  -1 1 0',"
                    "  'NORMAL':'@VEC3 f32 0 0 1  0 0 1  0 0 1  0 0 1',"
                    "  'TEXCOORD_0':'@VEC2 f32 0 1  1 1  1 0  0 0'}}]}]";

static void note_warning(void *user, const char *message)
{
    subject *s = user;
    const size_t length = strlen(s->warnings);
    snprintf(&s->warnings[length], sizeof s->warnings - length, "%s\n", message);
}

int subject_set_up(void **state)
{
    subject *s = calloc(1, sizeof *s);
    if (!s) {
        return -1;
    }
    s->stage = stage_create();
    s->stage->frame.color_space = TOON_COLOR_LINEAR;
    s->desc.warnings = (toon_warnings){note_warning, s};
    *state = s;
    return 0;
}

int subject_tear_down(void **state)
{
    subject *s = *state;
    toon_pose_destroy(s->pose);
    toon_model_destroy(s->model);
    toon_motion_destroy(s->motion);
    stage_destroy(s->stage);
    free(s);
    return 0;
}

toon_status subject_open(subject *s, blob file, toon_error *err)
{
    toon_pose_destroy(s->pose);
    toon_model_destroy(s->model);
    s->pose = NULL;
    s->warnings[0] = '\0';
    const toon_status status =
        toon_model_load_memory(file.data, file.size, "test.glb", &s->desc, &s->model, err);
    free(file.data);
    assert_true((status == TOON_OK) == (s->model != NULL));
    return status == TOON_OK ? toon_pose_create(s->model, &s->pose, err) : status;
}

static blob make_glb(const char *const *layers)
{
    const document d = document_make(layers);
    const blob file = document_glb(&d);
    json_decref(d.root);
    return file;
}

toon_status subject_try(subject *s, const char *const *layers, toon_error *err)
{
    return subject_open(s, make_glb(layers), err);
}

toon_status subject_try_motion(subject *s, const char *const *layers, toon_error *err)
{
    const blob file = make_glb(layers);
    toon_motion_destroy(s->motion);
    const toon_status status =
        toon_motion_load_memory(file.data, file.size, "test.vrma", &s->desc, &s->motion, err);
    free(file.data);
    return status;
}

void subject_play(subject *s, toon_playback playback)
{
    toon_motion *fitted = NULL;
    if (s->motion) {
        assert_ok(toon_motion_retarget(s->motion, s->model, &fitted, &err));
    }
    playback.motion = fitted ? fitted : toon_model_clip(s->model, 0);
    assert_ok(toon_pose_play(s->pose, &playback, &err));
    toon_motion_destroy(fitted);
}

void subject_express(subject *s, const char *name, float weight)
{
    size_t index = 0;
    assert_ok(toon_model_find(s->model, TOON_MODEL_EXPRESSIONS, name, &index, &err));
    toon_pose_set_expression(s->pose, index, weight);
}

toon_status subject_try_draw(subject *s, toon_error *err)
{
    toon_renderer *renderer = s->stage->renderer;
    toon_status status = toon_renderer_begin(renderer, &s->stage->frame, &s->stage->target, err);
    if (status == TOON_OK) {
        status = toon_pose_draw(s->pose, renderer, NULL, 0, err);
    }
    return status == TOON_OK ? toon_renderer_end(renderer, err) : status;
}

double encoded(double linear)
{
    return linear <= 0.0031308 ? 12.92 * linear : 1.055 * pow(linear, 1 / 2.4) - 0.055;
}

typedef struct search {
    size_t corners_left;
    bool found;
    toon_vec3 position;
    toon_material material;
} search;

static toon_status find_corner(void *context, const toon_draw *draw, size_t node, toon_error *err)
{
    (void)node;
    (void)err;
    search *for_it = context;
    if (!for_it->found && for_it->corners_left < 3 * draw->mesh->triangle_count) {
        toon_draw_positions(draw, draw->mesh->indices[for_it->corners_left], 1, &for_it->position);
        for_it->material = *draw->material;
        for_it->found = true;
    }
    for_it->corners_left -= 3 * draw->mesh->triangle_count;
    return TOON_OK;
}

static search find(subject *s, size_t corner)
{
    search result = {.corners_left = corner};
    assert_ok(toon_pose_visit(s->pose, NULL, NULL, find_corner, &result, &err));
    assert_true(result.found);
    return result;
}

toon_vec3 subject_corner(subject *s, size_t corner)
{
    return find(s, corner).position;
}

toon_material subject_material(subject *s)
{
    return find(s, 0).material;
}

void check_vec3(toon_vec3 actual, const double expected[3], const char *file, int line)
{
    check_near(actual.x, expected[0], 1e-4, file, line);
    check_near(actual.y, expected[1], 1e-4, file, line);
    check_near(actual.z, expected[2], 1e-4, file, line);
}
