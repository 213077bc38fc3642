/* The text is cut into chunks, which threads go through twice: first to count, so that every limit
 * is checked and every array sized before the real work, then to read into their own places. */
#include "base/maths.h"
#include "base/memory.h"
#include "formats/obj/reader.h"
#include "formats/obj/words.h"

#include <float.h>
#include <math.h>

enum {
    CHUNK_SIZE = 1 << 18
};

typedef enum statement_kind {
    /* A toon_obj_mark_kind comes first. */
    POSITION = TOON_OBJ_MARK_KINDS,
    UV,
    NORMAL,
    FACE,
    NOT_A_FACE,
    IGNORED,
    UNKNOWN,
} statement_kind;

typedef enum counter {
    LINES,
    POSITIONS,
    COLORS,
    UVS,
    NORMALS,
    FACES,
    CORNERS,
    MARKS,
    COUNTERS
} counter;

/* What is worth one warning for the whole file. */
typedef enum flaw {
    SKIPS_SHAPES,
    SKIPS_UNKNOWN,
    SKIPS_UV,
    SKIPS_NORMAL,
    FLAWS
} flaw;

typedef struct first_flaw {
    size_t line; /* 0 if there is none. */
    toon_text word;
} first_flaw;

typedef struct chunk {
    toon_text text;
    size_t counts[COUNTERS]; /* Within it after counting; then, of all that came before. */
    first_flaw flaws[FLAWS];
    bool lacks_normals;
} chunk;

typedef struct parser {
    toon_obj_reader *reader;
    chunk *chunks;
    size_t chunk_count;
} parser;

static statement_kind classify_rare(toon_text keyword)
{
    static const struct {
        const char *keywords;
        int kind;
    } kinds[] = {
        {"o", TOON_OBJ_OBJECT},
        {"g", TOON_OBJ_GROUP},
        {"s", TOON_OBJ_SMOOTHING},
        {"usemtl", TOON_OBJ_MATERIAL},
        {"mtllib", TOON_OBJ_LIBRARY},
        {"fo", FACE},
        {"p l curv curv2 surf", NOT_A_FACE},
        {"vp cstype deg parm trim hole end mg lod bevel c_interp d_interp", IGNORED},
        {"usemap maplib shadow_obj trace_obj", IGNORED},
    };
    for (size_t i = 0; i < TOON_COUNT_OF(kinds); i++) {
        if (toon_obj_is_one_of(keyword, kinds[i].keywords)) {
            return (statement_kind)kinds[i].kind;
        }
    }
    return UNKNOWN;
}

static inline statement_kind classify(toon_text keyword)
{
    const int first = toon_lower_case(keyword.at[0]);
    const size_t size = toon_text_size(keyword);
    if (size == 1 && (first == 'f' || first == 'v')) {
        return first == 'f' ? FACE : POSITION;
    }
    const int second = size == 2 && first == 'v' ? toon_lower_case(keyword.at[1]) : 0;
    if (second == 't' || second == 'n') {
        return second == 't' ? UV : NORMAL;
    }
    return classify_rare(keyword);
}

static toon_status count_chunk(void *context, size_t index, toon_error *err)
{
    (void)err;
    chunk *c = &((parser *)context)->chunks[index];
    toon_obj_cursor cursor = {c->text, 0};
    for (toon_obj_statement s; toon_obj_next_statement(&cursor, &s);) {
        const statement_kind kind = classify(s.keyword);
        const size_t values =
            kind == POSITION || kind == FACE ? toon_obj_count_values(toon_obj_values(s.rest)) : 0;
        c->counts[POSITIONS] += kind == POSITION;
        c->counts[COLORS] += kind == POSITION && values >= 6;
        c->counts[UVS] += kind == UV;
        c->counts[NORMALS] += kind == NORMAL;
        c->counts[FACES] += kind == FACE && values >= 3;
        c->counts[CORNERS] += kind == FACE && values >= 3 ? values : 0;
        c->counts[MARKS] += kind < POSITION;
    }
    c->counts[LINES] = cursor.line;
    return TOON_OK;
}

static void note_flaw(chunk *c, flaw which, size_t line, toon_text word)
{
    if (c->flaws[which].line == 0) {
        c->flaws[which] = (first_flaw){line, word};
    }
}

/* Reads `least` to 7 numbers. Those that are not given are 0. */
static toon_status read_numbers(const toon_obj_statement *s, size_t least, double numbers[7],
                                size_t *count, toon_error *err)
{
    toon_text values = toon_obj_values(s->rest);
    *count = toon_obj_take_numbers(&values, numbers, 7);
    if (*count < 7 && toon_obj_find_value(&values)) {
        const toon_text word = toon_obj_take_word(&values);
        return toon_fail(err, TOON_ERROR_FORMAT,
                         "line %zu: \"%.*s\" is not a number; write numbers such as -1.5, with "
                         "spaces between them",
                         s->line, TOON_TEXT_ARGS(word));
    }
    if (*count < least) {
        return toon_fail(err, TOON_ERROR_FORMAT,
                         "line %zu: %.*s needs %zu numbers, but has %zu; if the file was cut "
                         "short, copy or export it again",
                         s->line, TOON_TEXT_ARGS(s->keyword), least, *count);
    }
    return TOON_OK;
}

static float finite_or_zero(double value)
{
    return fabs(value) <= FLT_MAX ? (float)value : 0;
}

static toon_status read_position(const toon_obj_reader *reader, const toon_obj_statement *s,
                                 size_t index, toon_error *err)
{
    double n[7] = {0};
    size_t count = 0;
    TOON_TRY(read_numbers(s, 3, n, &count, err));
    if (!(fabs(n[0]) <= FLT_MAX && fabs(n[1]) <= FLT_MAX && fabs(n[2]) <= FLT_MAX)) {
        return toon_fail(err, TOON_ERROR_FORMAT,
                         "line %zu: the position is NaN, infinite or beyond 3.4e38; correct it, or "
                         "export the mesh again",
                         s->line);
    }
    reader->positions[index] = (toon_obj_point){n[0], n[1], n[2]};
    if (reader->colors) {
        const toon_rgba given = {finite_or_zero(n[3]), finite_or_zero(n[4]), finite_or_zero(n[5]),
                                 count == 7 ? finite_or_zero(n[6]) : NAN};
        reader->colors[index] = count >= 6 ? given : (toon_rgba){NAN, NAN, NAN, NAN};
    }
    return TOON_OK;
}

static toon_status read_uv(const toon_obj_statement *s, toon_vec2 *out, toon_error *err)
{
    double n[7] = {0};
    size_t count = 0;
    TOON_TRY(read_numbers(s, 1, n, &count, err));
    *out = (toon_vec2){finite_or_zero(n[0]), finite_or_zero(n[1])};
    return TOON_OK;
}

static toon_status read_normal(const toon_obj_statement *s, toon_vec3 *out, toon_error *err)
{
    double n[7] = {0};
    size_t count = 0;
    TOON_TRY(read_numbers(s, 3, n, &count, err));
    const bool finite = fabs(n[0]) + fabs(n[1]) + fabs(n[2]) <= FLT_MAX;
    *out = finite ? (toon_vec3){(float)n[0], (float)n[1], (float)n[2]} : (toon_vec3){0, 0, 0};
    return TOON_OK;
}

/* Takes an index, which counts from 1 or, if negative, back from the `so_far` before it. Returns
 * false if there are no digits. One that is out of range is TOON_OBJ_NONE. */
static inline bool take_index(toon_text *text, size_t so_far, size_t total, uint32_t *out)
{
    const bool negative = text->at < text->end && *text->at == '-';
    const char *const first = text->at + (negative || (text->at < text->end && *text->at == '+'));
    const char *at = first;
    uint64_t number = 0;
    for (; at < text->end && *at >= '0' && *at <= '9'; at++) {
        number = 10 * number + (uint64_t)(*at - '0');
    }
    const bool in_range = at - first < 20 && number - 1 < (negative ? so_far : total);
    *out = in_range ? (uint32_t)(negative ? so_far - number : number - 1) : TOON_OBJ_NONE;
    text->at = at > first ? at : text->at;
    return at > first;
}

static inline bool take_slash(toon_text *text)
{
    const bool found = text->at < text->end && *text->at == '/';
    text->at += found;
    return found;
}

static toon_status refuse_corner(const toon_obj_reader *reader, toon_text values, size_t line,
                                 bool well_formed, toon_error *err)
{
    const toon_text word = toon_obj_take_word(&values);
    if (!well_formed) {
        return toon_fail(err, TOON_ERROR_FORMAT,
                         "line %zu: \"%.*s\" is not a face's corner; write whole numbers as v, "
                         "v/vt, v//vn or v/vt/vn",
                         line, TOON_TEXT_ARGS(word));
    }
    return toon_fail(err, TOON_ERROR_FORMAT,
                     "line %zu: the corner \"%.*s\" names a vertex that is not there: the file has "
                     "%zu, numbered from 1; correct the index, or export the mesh again",
                     line, TOON_TEXT_ARGS(word), reader->position_count);
}

static inline toon_status read_corner(const toon_obj_reader *reader, chunk *c, toon_text *values,
                                      size_t line, toon_obj_corner *out, toon_error *err)
{
    toon_text text = *values;
    toon_obj_corner corner = {.uv = TOON_OBJ_NONE, .normal = TOON_OBJ_NONE};
    const bool has_position =
        take_index(&text, c->counts[POSITIONS], reader->position_count, &corner.position);
    const bool has_uv =
        take_slash(&text) && take_index(&text, c->counts[UVS], reader->uv_count, &corner.uv);
    const bool has_normal = take_slash(&text) && take_index(&text, c->counts[NORMALS],
                                                            reader->normal_count, &corner.normal);
    const bool well_formed = has_position && (text.at == text.end || toon_obj_is_gap(*text.at));
    if (!well_formed || corner.position == TOON_OBJ_NONE) {
        return refuse_corner(reader, *values, line, well_formed, err);
    }
    if (has_uv && corner.uv == TOON_OBJ_NONE) {
        note_flaw(c, SKIPS_UV, line, (toon_text){values->at, text.at});
    }
    if (has_normal && corner.normal == TOON_OBJ_NONE) {
        note_flaw(c, SKIPS_NORMAL, line, (toon_text){values->at, text.at});
    }
    c->lacks_normals |= corner.normal == TOON_OBJ_NONE;
    *out = corner;
    *values = text;
    return TOON_OK;
}

static toon_status read_face(const toon_obj_reader *reader, chunk *c, const toon_obj_statement *s,
                             toon_error *err)
{
    /* Room was counted only for faces with three corners or more, so the first two wait here. */
    toon_obj_corner first_two[2];
    toon_obj_corner *corners = &reader->corners[c->counts[CORNERS]];
    size_t count = 0;
    for (toon_text values = toon_obj_values(s->rest); toon_obj_find_value(&values); count++) {
        toon_obj_corner *place = count < 2 ? &first_two[count] : &corners[count];
        TOON_TRY(read_corner(reader, c, &values, s->line, place, err));
    }
    if (count < 3) {
        note_flaw(c, SKIPS_SHAPES, s->line, s->keyword);
        return TOON_OK;
    }
    memcpy(corners, first_two, sizeof first_two);
    reader->faces[c->counts[FACES]++] = (uint32_t)c->counts[CORNERS];
    c->counts[CORNERS] += count;
    return TOON_OK;
}

static toon_status read_statement(const toon_obj_reader *reader, chunk *c,
                                  const toon_obj_statement *s, toon_error *err)
{
    const statement_kind kind = classify(s->keyword);
    switch (kind) {
    case POSITION:
        return read_position(reader, s, c->counts[POSITIONS]++, err);
    case UV:
        return read_uv(s, &reader->uvs[c->counts[UVS]++], err);
    case NORMAL:
        return read_normal(s, &reader->normals[c->counts[NORMALS]++], err);
    case FACE:
        return read_face(reader, c, s, err);
    case NOT_A_FACE:
    case UNKNOWN:
        note_flaw(c, kind == UNKNOWN ? SKIPS_UNKNOWN : SKIPS_SHAPES, s->line, s->keyword);
        return TOON_OK;
    case IGNORED:
        return TOON_OK;
    default:
        reader->marks[c->counts[MARKS]++] = (toon_obj_mark){
            (toon_obj_mark_kind)kind, (uint32_t)c->counts[FACES], toon_obj_name(s->rest), s->line};
        return TOON_OK;
    }
}

static toon_status read_chunk(void *context, size_t index, toon_error *err)
{
    const parser *p = context;
    chunk c = p->chunks[index]; /* A copy, as its neighbours share its cache lines. */
    toon_obj_cursor cursor = {c.text, c.counts[LINES]};
    for (toon_obj_statement s; toon_obj_next_statement(&cursor, &s);) {
        TOON_TRY(read_statement(p->reader, &c, &s, err));
    }
    p->chunks[index] = c;
    return TOON_OK;
}

static toon_status cut(parser *p, toon_text text, toon_error *err)
{
    if (!TOON_ARENA_ARRAY(&p->reader->arena, p->chunks, toon_text_size(text) / CHUNK_SIZE + 1)) {
        return toon_fail_memory(err);
    }
    while (!toon_text_is_empty(text)) {
        const char *end = toon_text_size(text) > CHUNK_SIZE
                              ? toon_obj_find_break(text, text.at + CHUNK_SIZE)
                              : text.end;
        p->chunks[p->chunk_count++].text = (toon_text){text.at, end};
        text.at = end;
    }
    return TOON_OK;
}

static toon_status add_up(const parser *p, size_t totals[COUNTERS], toon_error *err)
{
    for (size_t k = 0; k < COUNTERS; k++) {
        totals[k] = 0;
        for (size_t i = 0; i < p->chunk_count; i++) {
            const size_t own = p->chunks[i].counts[k];
            p->chunks[i].counts[k] = totals[k];
            totals[k] += own;
        }
        /* Made normals are numbered after the file's, at most two per corner. */
        if (k != LINES && totals[k] >= UINT32_MAX / 4) {
            return toon_fail(err, TOON_ERROR_LIMIT,
                             "there are 2^30 statements or corners or more; split the model");
        }
    }
    return toon_loader_tally(p->reader->loader, TOON_TALLY_TRIANGLES,
                             totals[CORNERS] - 2 * totals[FACES], err);
}

static toon_status make_room(toon_obj_reader *r, const size_t totals[COUNTERS], toon_error *err)
{
    const toon_allocator *allocator = &r->loader->allocator;
    r->position_count = totals[POSITIONS];
    r->uv_count = totals[UVS];
    r->normal_count = totals[NORMALS];
    r->corner_count = totals[CORNERS];
    r->face_count = totals[FACES];
    r->mark_count = totals[MARKS];
    if (!TOON_RESERVE(allocator, r->positions, r->position_count) ||
        (totals[COLORS] > 0 && !TOON_RESERVE(allocator, r->colors, r->position_count)) ||
        !TOON_RESERVE(allocator, r->uvs, r->uv_count) ||
        !TOON_RESERVE(allocator, r->normals, r->normal_count) ||
        !TOON_RESERVE(allocator, r->corners, r->corner_count) ||
        !TOON_RESERVE(allocator, r->faces, r->face_count + 1) ||
        !TOON_ARENA_ARRAY(&r->arena, r->marks, r->mark_count)) {
        return toon_fail_memory(err);
    }
    r->faces[r->face_count] = (uint32_t)r->corner_count;
    return TOON_OK;
}

/* Scanners write 0 to 255 as often as 0 to 1. What a line leaves out is NaN so far, and becomes 1.
 */
static void settle_colors(toon_rgba *colors, size_t count)
{
    float full = 1;
    for (size_t i = 0; i < count; i++) {
        full = colors[i].r > 2 || colors[i].g > 2 || colors[i].b > 2 ? 255 : full;
    }
    for (size_t i = 0; i < count; i++) {
        float *const channels[] = {&colors[i].r, &colors[i].g, &colors[i].b, &colors[i].a};
        for (size_t k = 0; k < 4; k++) {
            *channels[k] = isnan(*channels[k]) ? 1 : toon_clamp(*channels[k] / full, 0, 1);
        }
    }
}

static first_flaw find_first_flaw(const parser *p, flaw which)
{
    for (size_t i = 0; i < p->chunk_count; i++) {
        if (p->chunks[i].flaws[which].line != 0) {
            return p->chunks[i].flaws[which];
        }
    }
    return (first_flaw){0};
}

static toon_status refuse_faceless(const parser *p, toon_error *err)
{
    if (p->reader->position_count > 0) {
        return toon_fail(err, TOON_ERROR_FORMAT,
                         "the file has no faces, and points, lines and curves are not drawn; "
                         "export it as a polygon mesh");
    }
    const first_flaw unknown = find_first_flaw(p, SKIPS_UNKNOWN);
    if (unknown.line != 0) {
        return toon_fail(err, TOON_ERROR_FORMAT,
                         "line %zu: \"%.*s\" is not OBJ, and the file has no faces; name an OBJ, "
                         "glTF, GLB or VRM model",
                         unknown.line, TOON_TEXT_ARGS(unknown.word));
    }
    return toon_fail(err, TOON_ERROR_FORMAT,
                     "the file has no vertices and no faces; export the model again");
}

static toon_status report_flaws(const parser *p, toon_error *err)
{
    static const char *const texts[FLAWS] = {
        [SKIPS_SHAPES] = "is skipped, as are all points, lines and curves; only faces are drawn",
        [SKIPS_UNKNOWN] = "is not a known statement, and is skipped; correct or remove the line",
        [SKIPS_UV] = "names a vt that is not there, so (0, 0) stands in; export the mesh again",
        [SKIPS_NORMAL] = "names a vn that is not there, so one is made; export the mesh again",
    };
    const toon_obj_reader *reader = p->reader;
    for (flaw which = 0; which < FLAWS; which++) {
        const first_flaw seen = find_first_flaw(p, which);
        if (seen.line != 0) {
            TOON_TRY(toon_loader_warn(reader->loader, err, TOON_ERROR_FORMAT,
                                      "%s: line %zu: \"%.*s\" %s", reader->label, seen.line,
                                      TOON_TEXT_ARGS(seen.word), texts[which]));
        }
    }
    return TOON_OK;
}

toon_status toon_obj_parse(toon_obj_reader *reader, toon_text text, toon_error *err)
{
    parser p = {.reader = reader};
    size_t totals[COUNTERS];
    TOON_TRY(cut(&p, text, err));
    TOON_TRY(toon_loader_run(reader->loader, p.chunk_count, count_chunk, &p, err));
    TOON_TRY(add_up(&p, totals, err));
    TOON_TRY(make_room(reader, totals, err));
    TOON_TRY(toon_loader_run(reader->loader, p.chunk_count, read_chunk, &p, err));
    if (reader->face_count == 0) {
        return refuse_faceless(&p, err);
    }
    for (size_t i = 0; i < p.chunk_count; i++) {
        reader->lacks_normals |= p.chunks[i].lacks_normals;
    }
    settle_colors(reader->colors, reader->colors ? reader->position_count : 0);
    return report_flaws(&p, err);
}
