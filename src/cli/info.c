/* The info command: what a model holds, for people and as JSON. */
#include "commands.h"
#include "job.h"
#include "text.h"

#include <stdlib.h>

enum {
    DEEPEST_INDENT = 24
};

/* Prints what there is to say about an entry, after its name. */
static void print_detail(const toon_model *model, toon_model_list list, size_t index)
{
    const size_t triangles =
        list == TOON_MODEL_NODES ? toon_model_describe_node(model, index).triangle_count : 0;
    if (triangles > 0) {
        printf("  (%zu triangle%s)", triangles, triangles == 1 ? "" : "s");
    } else if (list == TOON_MODEL_MATERIALS && toon_model_material_is_mtoon(model, index)) {
        printf("  (MToon)");
    } else if (list == TOON_MODEL_CLIPS) {
        printf("  (%.4g s)", toon_motion_duration(toon_model_clip(model, index)));
    } else if (list == TOON_MODEL_EXPRESSIONS && toon_model_expression_is_empty(model, index)) {
        printf("  (empty: it moves nothing)");
    } else if (list == TOON_MODEL_BONES) {
        printf("  (node %zu)", toon_model_bone_node(model, index));
    }
}

static void print_entry(const toon_model *model, toon_model_list list, size_t index, int depth)
{
    const char *name = toon_model_name(model, list, index);
    printf("%5zu  %*s", index, 2 * (depth < DEEPEST_INDENT ? depth : DEEPEST_INDENT), "");
    put_text(stdout, *name ? name : "(no name)");
    print_detail(model, list, index);
    putchar('\n');
}

static void print_list(const toon_model *model, toon_model_list list, const char *label)
{
    const size_t count = toon_model_count(model, list);
    if (count > 0) {
        printf("\n%s (%zu):\n", label, count);
    }
    for (size_t i = 0; i < count; i++) {
        print_entry(model, list, i, 0);
    }
}

typedef struct family {
    size_t child, sibling; /* The first and the next. */
} family;

/* Prints each node under its parent. */
static toon_status print_tree(const toon_model *model, toon_error *err)
{
    const size_t count = toon_model_count(model, TOON_MODEL_NODES);
    family *families =
        calloc(count + 1, sizeof *families); /* The last one's children are the roots. */
    if (!families) {
        return fail(err, TOON_ERROR_MEMORY, "out of memory");
    }
    if (count > 0) {
        printf("\nNodes (%zu):\n", count);
    }
    for (size_t i = 0; i <= count; i++) {
        families[i] = (family){TOON_NO_INDEX, TOON_NO_INDEX};
    }
    for (size_t i = count; i-- > 0;) {
        const size_t parent = toon_model_describe_node(model, i).parent;
        family *above = &families[parent == TOON_NO_INDEX ? count : parent];
        families[i].sibling = above->child;
        above->child = i;
    }
    int depth = 0;
    for (size_t node = families[count].child; node != TOON_NO_INDEX;) {
        print_entry(model, TOON_MODEL_NODES, node, depth);
        if (families[node].child != TOON_NO_INDEX) {
            node = families[node].child;
            depth++;
            continue;
        }
        for (; depth > 0 && families[node].sibling == TOON_NO_INDEX; depth--) {
            node = toon_model_describe_node(model, node).parent;
        }
        node = families[node].sibling;
    }
    free(families);
    return TOON_OK;
}

static toon_status print_summary(const toon_model *model, toon_error *err)
{
    toon_pose *pose = NULL;
    const toon_status status = toon_pose_create(model, &pose, err);
    if (status != TOON_OK) {
        return status;
    }
    const toon_box box = toon_pose_bounds(pose, NULL);
    toon_pose_destroy(pose);
    const toon_model_info info = toon_model_describe(model);
    printf("Format         %s\n", info.format);
    printf("Size           %.4g x %.4g x %.4g\n", box.max.x - box.min.x, box.max.y - box.min.y,
           box.max.z - box.min.z);
    printf("Bounds         (%.4g, %.4g, %.4g) to (%.4g, %.4g, %.4g)\n", box.min.x, box.min.y,
           box.min.z, box.max.x, box.max.y, box.max.z);
    printf("Vertices       %zu\n", info.vertex_count);
    printf("Triangles      %zu\n", info.triangle_count);
    printf("Draws          %zu\n", info.draw_count);
    printf("Textures       %zu\n", info.texture_count);
    printf("Joints         %zu\n", info.joint_count);
    printf("Morph targets  %zu\n", info.morph_target_count);
    return TOON_OK;
}

static toon_status print_text(const toon_model *model, toon_error *err)
{
    if (print_summary(model, err) != TOON_OK || print_tree(model, err) != TOON_OK) {
        return err->status;
    }
    print_list(model, TOON_MODEL_BONES, "Humanoid bones");
    print_list(model, TOON_MODEL_MATERIALS, "Materials");
    print_list(model, TOON_MODEL_CAMERAS, "Cameras");
    print_list(model, TOON_MODEL_CLIPS, "Clips");
    print_list(model, TOON_MODEL_EXPRESSIONS, "Expressions");
    for (size_t i = 0; i < toon_model_count(model, TOON_MODEL_TERMS); i++) {
        printf("%s  ", i == 0 ? "\nAuthors and licence:\n" : "");
        put_text(stdout, toon_model_name(model, TOON_MODEL_TERMS, i));
        printf(": ");
        put_text(stdout, toon_model_term(model, i));
        putchar('\n');
    }
    return TOON_OK;
}

static toon_status print_json(const toon_model *model, toon_error *err)
{
    toon_output *output = NULL;
    const bool ok = toon_output_create(&(toon_output_desc){.path = "-"}, &output, err) == TOON_OK &&
                    toon_model_write_json(model, output, err) == TOON_OK &&
                    toon_output_commit(output, err) == TOON_OK;
    toon_output_destroy(output);
    return ok ? TOON_OK : err->status;
}

toon_status run_info(const options *opts, toon_error *err)
{
    const toon_load_desc desc = load_desc(opts);
    toon_model *model = NULL;
    toon_status status = toon_model_load(opts->input, &desc, &model, err);
    if (status == TOON_ERROR_FORMAT && has_suffix(opts->input, ".json")) {
        return fail(err, status,
                    "%s: info reads a model; if this is a scene, name one of its models",
                    opts->input);
    }
    if (status == TOON_OK) {
        status = opts->json ? print_json(model, err) : print_text(model, err);
    }
    toon_model_destroy(model);
    return status;
}
