/* The info command: what a model holds, for people and as JSON. */
#include "commands.h"
#include "job.h"
#include "text.h"

#include <math.h>
#include <stdlib.h>

enum {
    TALLY_COUNT = 6,
    DEEPEST_INDENT = 24
};

typedef struct tally {
    const char *key, *label;
    size_t count;
} tally;

typedef struct summary {
    const char *format;
    toon_box bounds;
    toon_vec3 size;
    tally tallies[TALLY_COUNT];
} summary;

static toon_status summarize(const toon_model *model, summary *out, toon_error *err)
{
    toon_pose *pose = NULL;
    const toon_status status = toon_pose_create(model, &pose, err);
    if (status != TOON_OK) {
        return status;
    }
    const toon_box box = toon_pose_bounds(pose, NULL);
    toon_pose_destroy(pose);
    const toon_model_info info = toon_model_describe(model);
    *out = (summary){
        info.format,
        box,
        {box.max.x - box.min.x, box.max.y - box.min.y, box.max.z - box.min.z},
        {{"vertices", "Vertices", info.vertex_count},
         {"triangles", "Triangles", info.triangle_count},
         {"draws", "Draws", info.draw_count},
         {"textures", "Textures", info.texture_count},
         {"joints", "Joints", info.joint_count},
         {"morph_targets", "Morph targets", info.morph_target_count}},
    };
    return TOON_OK;
}

/* Prints what there is to say about an entry, after its name. */
typedef void detail_fn(const toon_model *model, size_t index, bool json);

static void node_detail(const toon_model *model, size_t index, bool json)
{
    const toon_node_info node = toon_model_describe_node(model, index);
    if (json) {
        printf(", \"triangles\": %zu, \"parent\": ", node.triangle_count);
        node.parent == TOON_NO_INDEX ? printf("null") : printf("%zu", node.parent);
    } else if (node.triangle_count > 0) {
        printf("  (%zu triangle%s)", node.triangle_count, node.triangle_count == 1 ? "" : "s");
    }
}

static void material_detail(const toon_model *model, size_t index, bool json)
{
    const bool mtoon = toon_model_material_is_mtoon(model, index);
    if (json) {
        printf(", \"mtoon\": %s", mtoon ? "true" : "false");
    } else if (mtoon) {
        printf("  (MToon)");
    }
}

static void clip_detail(const toon_model *model, size_t index, bool json)
{
    printf(json ? ", \"seconds\": %.7g" : "  (%.4g s)",
           toon_motion_duration(toon_model_clip(model, index)));
}

static void bone_detail(const toon_model *model, size_t index, bool json)
{
    printf(json ? ", \"node\": %zu" : "  (node %zu)", toon_model_bone_node(model, index));
}

static const struct section {
    toon_model_list list;
    const char *key, *label;
    detail_fn *detail;
} sections[] = {
    {TOON_MODEL_NODES, "nodes", "Nodes", node_detail},
    {TOON_MODEL_BONES, "bones", "Humanoid bones", bone_detail},
    {TOON_MODEL_MATERIALS, "materials", "Materials", material_detail},
    {TOON_MODEL_CAMERAS, "cameras", "Cameras", NULL},
    {TOON_MODEL_CLIPS, "clips", "Clips", clip_detail},
    {TOON_MODEL_EXPRESSIONS, "expressions", "Expressions", NULL},
};
enum {
    SECTION_COUNT = sizeof sections / sizeof *sections
};

static void print_json_vector(const char *key, toon_vec3 vector)
{
    const float parts[] = {vector.x, vector.y, vector.z};
    printf("  \"%s\": [", key);
    for (size_t i = 0; i < 3; i++) {
        isfinite(parts[i]) ? printf("%.7g", parts[i]) : printf("null");
        printf(i < 2 ? ", " : "],\n");
    }
}

static void print_json_section(const toon_model *model, const struct section *section)
{
    const size_t count = toon_model_count(model, section->list);
    printf("  \"%s\": [", section->key);
    for (size_t i = 0; i < count; i++) {
        printf("%s\n    {\"name\": ", i > 0 ? "," : "");
        put_json_string(toon_model_name(model, section->list, i));
        if (section->detail) {
            section->detail(model, i, true);
        }
        putchar('}');
    }
    printf("%s],\n", count > 0 ? "\n  " : "");
}

static void print_json(const toon_model *model, const summary *about)
{
    printf("{\n  \"format\": \"%s\",\n", about->format);
    print_json_vector("size", about->size);
    print_json_vector("min", about->bounds.min);
    print_json_vector("max", about->bounds.max);
    for (size_t i = 0; i < TALLY_COUNT; i++) {
        printf("  \"%s\": %zu,\n", about->tallies[i].key, about->tallies[i].count);
    }
    for (size_t i = 0; i < SECTION_COUNT; i++) {
        print_json_section(model, &sections[i]);
    }
    const size_t count = toon_model_count(model, TOON_MODEL_TERMS);
    printf("  \"terms\": {");
    for (size_t i = 0; i < count; i++) {
        printf("%s\n    ", i > 0 ? "," : "");
        put_json_string(toon_model_name(model, TOON_MODEL_TERMS, i));
        printf(": ");
        put_json_string(toon_model_term(model, i));
    }
    printf("%s}\n}\n", count > 0 ? "\n  " : "");
}

static void print_entry(const toon_model *model, const struct section *section, size_t index,
                        int depth)
{
    const char *name = toon_model_name(model, section->list, index);
    printf("%5zu  %*s", index, 2 * (depth < DEEPEST_INDENT ? depth : DEEPEST_INDENT), "");
    put_text(stdout, *name ? name : "(no name)");
    if (section->detail) {
        section->detail(model, index, false);
    }
    putchar('\n');
}

typedef struct family {
    size_t child, sibling; /* The first and the next. */
} family;

/* Prints each node under its parent. `links` has one more entry than there are nodes, whose
 * children are the roots. */
static void print_tree(const toon_model *model, const struct section *section, family *links)
{
    const size_t count = toon_model_count(model, TOON_MODEL_NODES);
    for (size_t i = 0; i <= count; i++) {
        links[i] = (family){TOON_NO_INDEX, TOON_NO_INDEX};
    }
    for (size_t i = count; i-- > 0;) {
        const size_t parent = toon_model_describe_node(model, i).parent;
        family *above = &links[parent == TOON_NO_INDEX ? count : parent];
        links[i].sibling = above->child;
        above->child = i;
    }
    int depth = 0;
    for (size_t node = links[count].child; node != TOON_NO_INDEX;) {
        print_entry(model, section, node, depth);
        if (links[node].child != TOON_NO_INDEX) {
            node = links[node].child;
            depth++;
            continue;
        }
        for (; depth > 0 && links[node].sibling == TOON_NO_INDEX; depth--) {
            node = toon_model_describe_node(model, node).parent;
        }
        node = links[node].sibling;
    }
}

static void print_section(const toon_model *model, const struct section *section, family *links)
{
    const size_t count = toon_model_count(model, section->list);
    if (count > 0) {
        printf("\n%s (%zu):\n", section->label, count);
    }
    if (section->list == TOON_MODEL_NODES) {
        print_tree(model, section, links);
        return;
    }
    for (size_t i = 0; i < count; i++) {
        print_entry(model, section, i, 0);
    }
}

static toon_status print_text(const toon_model *model, const summary *about, toon_error *err)
{
    family *links = calloc(toon_model_count(model, TOON_MODEL_NODES) + 1, sizeof *links);
    if (!links) {
        return fail(err, TOON_ERROR_MEMORY, "out of memory");
    }
    const toon_box box = about->bounds;
    printf("%-15s%s\n", "Format", about->format);
    printf("%-15s%.4g x %.4g x %.4g\n", "Size", about->size.x, about->size.y, about->size.z);
    printf("%-15s(%.4g, %.4g, %.4g) to (%.4g, %.4g, %.4g)\n", "Bounds", box.min.x, box.min.y,
           box.min.z, box.max.x, box.max.y, box.max.z);
    for (size_t i = 0; i < TALLY_COUNT; i++) {
        printf("%-15s%zu\n", about->tallies[i].label, about->tallies[i].count);
    }
    for (size_t i = 0; i < SECTION_COUNT; i++) {
        print_section(model, &sections[i], links);
    }
    for (size_t i = 0; i < toon_model_count(model, TOON_MODEL_TERMS); i++) {
        printf("%s  ", i == 0 ? "\nAuthors and licence:\n" : "");
        put_text(stdout, toon_model_name(model, TOON_MODEL_TERMS, i));
        printf(": ");
        put_text(stdout, toon_model_term(model, i));
        putchar('\n');
    }
    free(links);
    return TOON_OK;
}

toon_status run_info(const options *opts, toon_error *err)
{
    const toon_load_desc desc = load_desc(opts);
    toon_model *model = NULL;
    summary about;
    toon_status status = toon_model_load(opts->input, &desc, &model, err);
    if (status == TOON_ERROR_FORMAT && has_suffix(opts->input, ".json")) {
        return fail(err, status,
                    "%s: info reads a model; if this is a scene, name one of its models",
                    opts->input);
    }
    if (status == TOON_OK) {
        status = summarize(model, &about, err);
    }
    if (status == TOON_OK && opts->json) {
        print_json(model, &about);
    } else if (status == TOON_OK) {
        status = print_text(model, &about, err);
    }
    toon_model_destroy(model);
    return status;
}
