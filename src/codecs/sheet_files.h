/* The files that a sheet is saved as. */
#ifndef TOON_CODECS_SHEET_FILES_H
#define TOON_CODECS_SHEET_FILES_H

#include "codecs/saver.h"
#include "io/path.h"
#include "sequence/sheet.h"

/* Beside a page's layers, the other files that are named after it. */
enum {
    TOON_SHEET_JSON = TOON_SHEET_LAYERS,
    TOON_SHEET_GODOT,
};

typedef struct toon_sheet_path {
    char text[TOON_PATH_SIZE];
} toon_sheet_path;

/* Fills in the path of a layer or of one of those files, and returns its last part. The saver's
 * path is short enough for all. */
const char *toon_sheet_file(const toon_saver *saver, int page, size_t file, toon_sheet_path *out);

/* Returns the cell after the last of the tag that starts at `first`. */
static inline int toon_tag_end(const toon_sheet *sheet, int first)
{
    int end = first + 1;
    while (end < sheet->info.cell_count && sheet->cells[end].frame > 0) {
        end++;
    }
    return end;
}

/* sheet_json.c: the first page's also lists the tags, and the other pages. */
toon_status toon_save_sheet_json(toon_saver *saver, const toon_sheet *sheet, int page,
                                 toon_error *err);

/* sheet_godot.c */
toon_status toon_save_sheet_godot(toon_saver *saver, const toon_sheet *sheet, toon_error *err);

#endif
