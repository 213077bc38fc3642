/* Telling a piece that is inside out by mistake from one that is meant to be. */
#include "base/maths.h"
#include "model/pieces.h"

enum {
    MOST_COMPARISONS = 1 << 25, /* Of two pieces. Those that are left by then stay as they are. */
    ROOM_SAMPLES = 16,
};

static float size_of(toon_box box)
{
    return toon_vec3_length(toon_vec3_sub(box.max, box.min));
}

/* Its holes have no more than `openness` of squared border per area. A hemisphere has 2 pi. */
static bool looks_inward(const toon_model_piece *piece, double openness)
{
    return !piece->mixed && piece->volume < -1e-4 * piece->area * size_of(piece->box) &&
           piece->border * piece->border < openness * piece->area;
}

static bool nearly_coincide(toon_box a, toon_box b, float tolerance)
{
    const toon_vec3 low = toon_vec3_sub(a.min, b.min);
    const toon_vec3 high = toon_vec3_sub(a.max, b.max);
    return toon_max(toon_vec3_dot(low, low), toon_vec3_dot(high, high)) <= tolerance * tolerance;
}

/* A hull lies just outside a piece that faces outward. A lining, or the inner wall of something
 * hollow, lies on it or just inside. */
static const toon_model_piece *find_twin(const toon_pieces *pieces, const toon_model_piece *piece)
{
    const float tolerance = 0.15f * size_of(piece->box);
    for (const toon_model_piece *other = pieces->list; other < pieces->list + pieces->count;
         other++) {
        if (other->volume > 0 && nearly_coincide(piece->box, other->box, tolerance)) {
            return other;
        }
    }
    return NULL;
}

/* A ray from the origin meets a triangle if it passes each edge on the side that the volume's sign
 * gives. It runs along no axis, so that it misses the edges of boxes. */
static bool ray_meets(const toon_vec3 corners[3])
{
    const toon_vec3 ray = {0.83f, 0.47f, 0.29f};
    const bool positive = toon_vec3_dot(toon_vec3_cross(corners[0], corners[1]), corners[2]) > 0;
    bool meets = true;
    for (size_t k = 0; k < 3; k++) {
        const float side = toon_vec3_dot(toon_vec3_cross(corners[k], corners[(k + 1) % 3]), ray);
        meets = meets && (positive ? side > 0 : side < 0);
    }
    return meets;
}

/* For a piece that is closed, or nearly. */
static bool holds(const toon_pieces *pieces, uint32_t piece, toon_vec3 point)
{
    bool inside = false;
    for (size_t i = 0; i < pieces->triangle_count; i++) {
        if (pieces->piece_of[i] == piece) {
            toon_vec3 corners[3];
            for (size_t k = 0; k < 3; k++) {
                corners[k] = toon_vec3_sub(toon_pieces_corner(pieces, 3 * i + k), point);
            }
            inside = inside != ray_meets(corners);
        }
    }
    return inside;
}

/* A flame or a potion looks inward so that its wick or its bubbles show. */
static bool shows_contents(const toon_pieces *pieces, uint32_t index, size_t *comparisons)
{
    const toon_model_piece *piece = &pieces->list[index];
    for (const toon_model_piece *other = pieces->list; other < pieces->list + pieces->count;
         other++) {
        const toon_vec3 centre =
            toon_vec3_scale(toon_vec3_add(other->box.min, other->box.max), 0.5f);
        const toon_box both = toon_box_include(piece->box, centre);
        if (other->volume > 0 && other->area < piece->area &&
            nearly_coincide(both, piece->box, 0) &&
            (*comparisons += pieces->triangle_count) <= MOST_COMPARISONS &&
            holds(pieces, index, centre)) {
            return true;
        }
    }
    return false;
}

/* A room goes round all the rest, but for what touches its walls. */
static bool is_room(const toon_pieces *pieces, uint32_t index)
{
    size_t others = 0;
    for (size_t i = 0; i < pieces->triangle_count; i++) {
        others += pieces->piece_of[i] != index;
    }
    size_t tried = 0;
    size_t held = 0;
    for (size_t i = 0, passed = 0; i < pieces->triangle_count; i++) {
        if (pieces->piece_of[i] != index && passed++ * ROOM_SAMPLES >= tried * others) {
            toon_vec3 sum = {0, 0, 0};
            for (size_t corner = 3 * i; corner < 3 * i + 3; corner++) {
                sum = toon_vec3_add(sum, toon_pieces_corner(pieces, corner));
            }
            tried++;
            held += holds(pieces, index, toon_vec3_scale(sum, 1.0f / 3));
        }
    }
    return tried > 0 && 4 * held >= 3 * tried;
}

void toon_judge_pieces(const toon_pieces *pieces)
{
    uint32_t largest = 0;
    size_t comparisons = 0;
    double area = 0;
    for (uint32_t i = 0; i < pieces->count; i++) {
        area += pieces->list[i].area;
    }
    for (uint32_t i = 0; i < pieces->count; i++) {
        toon_model_piece *piece = &pieces->list[i];
        largest = size_of(piece->box) > size_of(pieces->list[largest].box) ? i : largest;
        if (!looks_inward(piece, 4) || (comparisons += pieces->count) > MOST_COMPARISONS) {
            continue;
        }
        const toon_model_piece *twin = find_twin(pieces, piece);
        if (twin) {
            piece->is_shell = size_of(piece->box) > 1.001f * size_of(twin->box);
        } else {
            const bool small = piece->area < area / 4;
            piece->inside_out =
                looks_inward(piece, 1) && !(small && shows_contents(pieces, i, &comparisons));
        }
    }
    if (pieces->count > 0 && pieces->list[largest].inside_out && is_room(pieces, largest)) {
        pieces->list[largest].inside_out = false;
        pieces->list[largest].is_shell = true;
    }
}
