/* An OBJ file on its way to a model, and the steps that take it there, in order. */
#ifndef TOON_FORMATS_OBJ_READER_H
#define TOON_FORMATS_OBJ_READER_H

#include "base/arena.h"
#include "formats/obj/mtl.h"
#include "io/file.h"

/* The index of nothing. */
#define TOON_OBJ_NONE UINT32_MAX

/* Doubles, so that a model far from the origin keeps its detail until it is moved there. */
typedef struct toon_obj_point {
    double x, y, z;
} toon_obj_point;

/* Indices from 0; `uv` and `normal` may be TOON_OBJ_NONE. */
typedef struct toon_obj_corner {
    uint32_t position, uv, normal;
} toon_obj_corner;

typedef enum toon_obj_mark_kind {
    TOON_OBJ_OBJECT,
    TOON_OBJ_GROUP,
    TOON_OBJ_MATERIAL,
    TOON_OBJ_SMOOTHING,
    TOON_OBJ_LIBRARY,
    TOON_OBJ_MARK_KINDS,
} toon_obj_mark_kind;

/* A statement that holds for the faces from `face` on. */
typedef struct toon_obj_mark {
    toon_obj_mark_kind kind;
    uint32_t face;
    toon_text name;
    size_t line;
} toon_obj_mark;

/* Adjacent faces with no mark between them; few enough to be one thread's task. */
typedef struct toon_obj_run {
    uint32_t first_face, end_face;
    uint32_t part;
    uint32_t smoothing; /* Equal within a smoothing group; TOON_OBJ_NONE for flat faces. */
} toon_obj_run;

/* An object, or a group within one. */
typedef struct toon_obj_node {
    toon_text name;
    uint32_t parent;
} toon_obj_node;

/* The faces of one node in one material. Those of a node are adjacent. */
typedef struct toon_obj_part {
    uint32_t node, material;
} toon_obj_part;

typedef struct toon_obj_reader {
    toon_loader *loader;
    const char *path;  /* May be NULL. */
    const char *label; /* For warnings. */
    toon_arena arena;  /* The arrays that are not per vertex or per face. */

    /* From toon_obj_parse(). */
    toon_obj_point *positions;
    toon_rgba *colors; /* One per position, or NULL. */
    toon_vec2 *uvs;
    toon_vec3 *normals;
    toon_obj_corner *corners;
    uint32_t *faces; /* Each one's first corner, and then the corner count. */
    toon_obj_mark *marks;
    size_t position_count, uv_count, normal_count, corner_count, face_count, mark_count;
    bool lacks_normals; /* Some corner does. */

    /* From toon_obj_make_parts(). */
    toon_obj_run *runs;
    toon_obj_node *nodes;
    toon_obj_part *parts;
    toon_obj_mark *materials; /* The first use of each. The one past the last is the default. */
    size_t run_count, node_count, part_count, material_count;
    bool has_smoothing_groups;
} toon_obj_reader;

/* For qsort(): by the major keys, and then by the minor ones. */
static inline int toon_obj_order(size_t a_major, size_t b_major, size_t a_minor, size_t b_minor)
{
    return a_major != b_major ? (a_major > b_major) - (a_major < b_major)
                              : (a_minor > b_minor) - (a_minor < b_minor);
}

/* Reads the statements, in parallel. */
toon_status toon_obj_parse(toon_obj_reader *reader, toon_text text, toon_error *err);

/* Sorts the faces into runs, parts and nodes by the marks. */
toon_status toon_obj_make_parts(toon_obj_reader *reader, toon_error *err);

/* Reads the MTL files. Sets out[i] to the entry for materials[i] or, after a warning, leaves it. */
toon_status toon_obj_find_materials(toon_obj_reader *reader, toon_mtl_entry *out, toon_error *err);

/* Does that, loads the textures, and adds the materials. */
toon_status toon_obj_add_materials(toon_obj_reader *reader, toon_model *model, toon_error *err);

/* Gives a normal to every corner that has none. */
toon_status toon_obj_make_normals(toon_obj_reader *reader, toon_error *err);

/* Adds the meshes and the nodes. It reorders the runs, and releases the geometry. */
toon_status toon_obj_add_meshes(toon_obj_reader *reader, toon_model *model, toon_error *err);

/* Points *out at a copy in the arena, with a terminator. */
toon_status toon_obj_string(toon_obj_reader *reader, toon_text text, char **out, toon_error *err);

/* Releases the arrays that are per vertex or per face. */
void toon_obj_release_geometry(toon_obj_reader *reader);

#endif
