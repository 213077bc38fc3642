/* A model at rest, as pieces of surface that hang together by their edges. */
#ifndef TOON_MODEL_PIECES_H
#define TOON_MODEL_PIECES_H

#include "mesh/neighbours.h"
#include "model/model.h"

typedef struct toon_model_piece {
    toon_box box;
    double area;
    double volume; /* About the box's centre. Negative if the faces look inward. */
    double border; /* The length of its open edges. */
    bool mixed;    /* Two neighbours are wound opposite ways. */

    /* Set by toon_judge_pieces(). */
    bool inside_out; /* It is closed, or nearly, and looks inward for no reason. */
    bool is_shell;   /* It looks inward on purpose: an outline hull, a glow or a room. */
} toon_model_piece;

/* Each shape is here once, where the first node that draws it stands. A part's triangles are in a
 * row, in their own order. */
typedef struct toon_pieces {
    toon_model_piece *list;
    size_t count;

    toon_vec3 *positions;
    uint32_t *indices;
    size_t vertex_count, triangle_count;
    uint32_t *piece_of; /* Per triangle. */
    uint32_t *part_of;  /* Per triangle. */
} toon_pieces;

/* False if memory runs out. Release the pieces either way. */
bool toon_pieces_find(const toon_model *model, toon_pieces *out);
void toon_pieces_release(const toon_model *model, const toon_pieces *pieces);

void toon_judge_pieces(const toon_pieces *pieces);

static inline toon_vec3 toon_pieces_corner(const toon_pieces *pieces, size_t corner)
{
    return pieces->positions[pieces->indices[corner]];
}

#endif
