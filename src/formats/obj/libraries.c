/* The MTL files that an OBJ names, and the definition of each material that it uses. */
#include "base/memory.h"
#include "formats/obj/names.h"
#include "formats/obj/reader.h"
#include "formats/obj/words.h"

#include <stdio.h>

enum {
    MOST_LIBRARIES = 1024 /* Each name that is missing costs a search of the folder. */
};

typedef struct library_set {
    toon_mtl_entry *entries;
    size_t file_count, entry_count;
    bool incomplete; /* One is missing. */
} library_set;

/* One line may name several files, and a name may hold spaces, so each runs to its ".mtl". */
static toon_text take_file_name(toon_text *rest)
{
    toon_text name = toon_obj_take_word(rest);
    while (!toon_text_is_empty(*rest) && !toon_text_ends_in(name, ".mtl") &&
           !toon_text_ends_in(name, ".mtl\"")) {
        name.end = toon_obj_take_word(rest).end;
    }
    return toon_obj_name(name);
}

/* Counts the names, and writes them if `keys` is not NULL. */
static size_t list_file_names(const toon_obj_reader *reader, toon_obj_key *keys)
{
    size_t count = 0;
    for (size_t i = 0; i < reader->mark_count; i++) {
        toon_text rest = reader->marks[i].name;
        while (reader->marks[i].kind == TOON_OBJ_LIBRARY && !toon_text_is_empty(rest)) {
            const toon_text name = take_file_name(&rest);
            if (keys) {
                keys[count].name = name;
            }
            count++;
        }
    }
    return count;
}

/* Drops the backslash before a space. */
static void unescape(char *name)
{
    char *out = name;
    for (const char *c = name; *c; c++) {
        if (c[0] != '\\' || c[1] != ' ') {
            *out++ = *c;
        }
    }
    *out = '\0';
}

/* Its path and text move to the arena, since its entries point into them. */
static toon_status open_library(toon_obj_reader *reader, library_set *libraries, const char *name,
                                toon_error *err)
{
    toon_loader *loader = reader->loader;
    toon_file file;
    TOON_TRY(toon_loader_find(loader, reader->path, name, &file, err));
    libraries->file_count++;
    toon_text text;
    char *decoded = NULL;
    char *path = NULL;
    char *copy = NULL;
    const bool kept = toon_text_decode(&loader->allocator, file.data, file.size, &text, &decoded,
                                       err) == TOON_OK &&
                      toon_obj_string(reader, text, &copy, err) == TOON_OK &&
                      toon_obj_string(reader, toon_text_of(file.path), &path, err) == TOON_OK;
    text = kept ? (toon_text){copy, copy + toon_text_size(text)} : text;
    toon_free(&loader->allocator, decoded);
    toon_loader_release(loader, &file);
    return kept ? toon_mtl_list(loader, path, text, &libraries->entries, &libraries->entry_count,
                                err)
                : TOON_ERROR_MEMORY;
}

/* One that is missing is a warning if the OBJ names it, and otherwise nothing. */
static toon_status try_library(toon_obj_reader *reader, library_set *libraries, const char *name,
                               bool named, toon_error *err)
{
    toon_error problem;
    const toon_status status = open_library(reader, libraries, name, &problem);
    if (status != TOON_ERROR_FILE) {
        return status == TOON_OK ? status : toon_fail(err, status, "%s", problem.message);
    }
    libraries->incomplete |= named;
    return named ? toon_loader_warn(reader->loader, err, status, "%s: material library %s",
                                    reader->label, problem.message)
                 : TOON_OK;
}

/* People rename an OBJ and its MTL together, and leave the line that names it as it was. */
static toon_status try_same_name(toon_obj_reader *reader, library_set *libraries, toon_error *err)
{
    const toon_text stem = toon_path_stem(reader->path);
    char name[512];
    (void)snprintf(name, sizeof name, "%.*s.mtl", (int)toon_text_size(stem), stem.at);
    return try_library(reader, libraries, name, false, err);
}

static toon_status open_libraries(toon_obj_reader *reader, library_set *libraries, toon_error *err)
{
    const size_t count = list_file_names(reader, NULL);
    toon_obj_key *keys = NULL;
    if (!TOON_ARENA_ARRAY(&reader->arena, keys, count)) {
        return toon_fail_memory(err);
    }
    list_file_names(reader, keys);
    TOON_TRY(toon_obj_match_keys(&reader->loader->allocator, keys, count, false, err));
    size_t distinct = 0;
    for (size_t i = 0; i < count; i++) {
        if (keys[i].first != i) {
            continue;
        }
        if (++distinct > MOST_LIBRARIES) {
            return toon_fail(err, TOON_ERROR_LIMIT, "it names more than %d MTL files; join them",
                             MOST_LIBRARIES);
        }
        char *name = NULL;
        TOON_TRY(toon_obj_string(reader, keys[i].name, &name, err));
        unescape(name);
        TOON_TRY(try_library(reader, libraries, name, true, err));
    }
    return libraries->file_count == 0 && reader->path ? try_same_name(reader, libraries, err)
                                                      : TOON_OK;
}

/* The first definition of a name counts. One in another letter case serves if there is no other. */
static toon_status match_entries(toon_obj_reader *reader, const library_set *libraries,
                                 toon_mtl_entry *out, toon_error *err)
{
    const size_t defined = libraries->entry_count;
    const size_t count = defined + reader->material_count;
    toon_obj_key *keys = NULL;
    if (!TOON_ARENA_ARRAY(&reader->arena, keys, count)) {
        return toon_fail_memory(err);
    }
    for (size_t i = 0; i < count; i++) {
        keys[i].name =
            i < defined ? libraries->entries[i].name : reader->materials[i - defined].name;
    }
    for (int pass = 0; pass < 2; pass++) {
        TOON_TRY(toon_obj_match_keys(&reader->loader->allocator, keys, count, pass == 1, err));
        for (size_t i = defined; i < count; i++) {
            if (!out[i - defined].path && keys[i].first < defined) {
                out[i - defined] = libraries->entries[keys[i].first];
            }
        }
    }
    return TOON_OK;
}

static toon_status look_up(toon_obj_reader *reader, library_set *libraries, toon_mtl_entry *out,
                           toon_error *err)
{
    TOON_TRY(open_libraries(reader, libraries, err));
    TOON_TRY(match_entries(reader, libraries, out, err));
    for (size_t i = 0; i < reader->material_count && !libraries->incomplete; i++) {
        const toon_obj_mark *use = &reader->materials[i];
        /* Blender writes these for a face without a material. */
        if (!out[i].path && !toon_text_is(use->name, "(null)") &&
            !toon_text_is(use->name, "None")) {
            TOON_TRY(toon_loader_warn(
                reader->loader, err, TOON_ERROR_FORMAT,
                "%s: line %zu: no MTL file defines the material \"%.*s\"; add a newmtl "
                "for it, and an mtllib line that names its file",
                reader->label, use->line, TOON_TEXT_ARGS(use->name)));
        }
    }
    return TOON_OK;
}

toon_status toon_obj_find_materials(toon_obj_reader *reader, toon_mtl_entry *out, toon_error *err)
{
    library_set libraries = {0};
    const toon_status status = look_up(reader, &libraries, out, err);
    toon_free(&reader->loader->allocator, libraries.entries);
    return status;
}
