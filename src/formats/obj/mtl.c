#include "formats/obj/mtl.h"

#include "base/maths.h"
#include "base/memory.h"
#include "formats/obj/words.h"

#include <math.h>

toon_status toon_mtl_list(const toon_loader *loader, const char *path, toon_text text,
                          toon_mtl_entry **entries, size_t *count, toon_error *err)
{
    const size_t first = *count;
    toon_obj_cursor cursor = {text, 0};
    for (toon_obj_statement s; toon_obj_next_statement(&cursor, &s);) {
        if (s.line % 4096 == 0) {
            TOON_TRY(toon_loader_check_cancel(loader, err));
        }
        if (!toon_text_is(s.keyword, "newmtl")) {
            continue;
        }
        if (!TOON_RESERVE(&loader->allocator, *entries, *count + 1)) {
            return toon_fail_memory(err);
        }
        if (*count > first) {
            (*entries)[*count - 1].body.end = s.keyword.at;
        }
        (*entries)[(*count)++] =
            (toon_mtl_entry){path, toon_obj_name(s.rest), cursor.text, cursor.line};
    }
    return TOON_OK;
}

/* Takes up to `most` (at most 3) numbers of a sane size, and returns how many, or 0 for none. */
static size_t take_floats(toon_text *values, float *out, size_t most)
{
    double numbers[3];
    const size_t count = toon_obj_take_numbers(values, numbers, most);
    for (size_t i = 0; i < count; i++) {
        if (!(fabs(numbers[i]) < 1e9)) {
            return 0;
        }
    }
    for (size_t i = 0; i < count; i++) {
        out[i] = (float)numbers[i];
    }
    return count;
}

/* One number is a grey. Some exporters add a fourth, which is ignored. */
static bool read_color(toon_text values, toon_rgb *out)
{
    float n[3] = {0};
    const size_t count = take_floats(&values, n, 3);
    if (count != 3 && (count != 1 || toon_obj_find_value(&values))) {
        return false;
    }
    const toon_rgb color = {n[0], n[count == 3 ? 1 : 0], n[count == 3 ? 2 : 0]};
    *out = (toon_rgb){toon_max(color.r, 0), toon_max(color.g, 0), toon_max(color.b, 0)};
    return true;
}

static bool read_alpha(toon_text values, bool dissolve, toon_mtl_material *out)
{
    toon_text after = values;
    if (toon_text_is(toon_obj_take_word(&after), "-halo")) {
        values = after;
    }
    float value = 0;
    if (take_floats(&values, &value, 1) != 1) {
        return false;
    }
    if (dissolve || !out->has_dissolve) {
        out->alpha = toon_clamp(dissolve ? value : 1 - value, 0, 1);
    }
    out->has_dissolve |= dissolve;
    return true;
}

/* If `option` is one, takes its values from `rest`. */
static bool read_option(toon_text option, toon_text *rest, toon_mtl_map *map)
{
    float n[3] = {0};
    if (toon_text_is(option, "-o")) {
        take_floats(rest, n, 3);
        map->offset = (toon_vec2){n[0], n[1]};
    } else if (toon_text_is(option, "-s")) {
        n[0] = n[1] = 1;
        take_floats(rest, n, 3);
        map->scale = (toon_vec2){n[0], n[1]};
    } else if (toon_text_is(option, "-bm")) {
        take_floats(rest, &map->strength, 1);
    } else if (toon_text_is(option, "-clamp")) {
        map->clamp = toon_obj_is_one_of(toon_obj_take_word(rest), "on 1");
    } else if (toon_text_is(option, "-imfchan")) {
        const toon_text word = toon_obj_take_word(rest);
        map->channel = (char)(toon_obj_is_one_of(word, "r g b m l") ? *word.at | 0x20 : 0);
    } else if (toon_obj_is_one_of(option, "-t -mm")) {
        const bool range = toon_text_is(option, "-mm");
        const float gain = n[1] = range ? 1 : 0;
        take_floats(rest, n, range ? 2 : 3);
        map->adjusted |= n[0] != 0 || n[1] != gain;
    } else if (toon_obj_is_one_of(option, "-blendu -blendv -boost -cc -colorspace -texres -type")) {
        toon_obj_take_word(rest);
    } else {
        return false;
    }
    return true;
}

/* The file's name may hold spaces, and have options on either side. */
static toon_mtl_map read_map(toon_text rest)
{
    toon_mtl_map map = {.scale = {1, 1}, .strength = 1};
    toon_text file = {rest.at, rest.at};
    bool complete = false;
    for (toon_text word = toon_obj_take_word(&rest);
         !toon_text_is_empty(word) && !toon_text_is(word, "#"); word = toon_obj_take_word(&rest)) {
        if (*word.at == '-' && read_option(word, &rest, &map)) {
            complete = !toon_text_is_empty(file);
        } else if (!complete) {
            file = (toon_text){toon_text_is_empty(file) ? word.at : file.at, word.end};
        }
    }
    map.file = toon_obj_name(file);
    return map;
}

/* Returns false if its values cannot be read. */
static bool read_statement(const toon_obj_statement *s, toon_mtl_material *out)
{
    static const char keywords[TOON_MTL_SLOTS][20] = {
        [TOON_MTL_DIFFUSE] = "map_Kd",     [TOON_MTL_ALPHA] = "map_d",
        [TOON_MTL_EMISSION] = "map_Ke",    [TOON_MTL_NORMAL] = "norm map_Kn",
        [TOON_MTL_BUMP] = "bump map_bump",
    };
    const toon_text values = toon_obj_values(s->rest);
    if (toon_obj_is_one_of(s->keyword, "Kd Ke")) {
        return read_color(values, toon_text_is(s->keyword, "Kd") ? &out->diffuse : &out->emission);
    }
    if (toon_obj_is_one_of(s->keyword, "d Tr")) {
        return read_alpha(values, toon_text_is(s->keyword, "d"), out);
    }
    for (size_t slot = 0; slot < TOON_MTL_SLOTS; slot++) {
        if (toon_obj_is_one_of(s->keyword, keywords[slot])) {
            out->maps[slot] = read_map(s->rest);
        }
    }
    return true;
}

/* Says why a statement that was read does not show in full; NULL if it does, or is only gloss. */
static const char *shortfall(const toon_obj_statement *s)
{
    if (toon_obj_is_one_of(s->keyword, "disp map_disp decal map_Tr")) {
        return "displacement, decals and map_Tr are not drawn; bake it into the mesh, map_Kd or "
               "map_d";
    }
    return toon_obj_is_one_of(s->keyword, "map_Kd map_d map_Ke") && read_map(s->rest).adjusted
               ? "-mm and -t are skipped; bake them into the image"
               : NULL;
}

toon_status toon_mtl_read(toon_loader *loader, const toon_mtl_entry *entry, toon_mtl_material *out,
                          toon_error *err)
{
    *out = (toon_mtl_material){.diffuse = {1, 1, 1}, .alpha = 1};
    toon_obj_cursor cursor = {entry->body, entry->line};
    for (toon_obj_statement s; toon_obj_next_statement(&cursor, &s);) {
        TOON_TRY(toon_loader_check_cancel(loader, err));
        if (!read_statement(&s, out)) {
            const toon_text line = {s.keyword.at, s.rest.end};
            TOON_TRY(toon_loader_warn(loader, err, TOON_ERROR_FORMAT,
                                      "%s: line %zu: \"%.*s\" is skipped; write a colour as three "
                                      "numbers and an alpha as one, from 0 to 1",
                                      entry->path, s.line, TOON_TEXT_ARGS(line)));
        } else if (shortfall(&s)) {
            TOON_TRY(toon_loader_warn(loader, err, TOON_ERROR_UNSUPPORTED, "%s: line %zu: %s",
                                      entry->path, s.line, shortfall(&s)));
        }
    }
    return TOON_OK;
}
