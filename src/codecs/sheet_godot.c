/* A sheet as a Godot 4 SpriteFrames resource, in the engine's text form. Only integers are printed,
 * so the locale plays no part. */
#include "codecs/sheet_files.h"
#include "io/json_write.h"

#include <math.h>
#include <stdio.h>

/* It does nothing after a failure. */
typedef struct printer {
    toon_output *output;
    toon_status status;
    toon_error *err;
} printer;

TOON_PRINTF(2, 3) static void print(printer *p, const char *format, ...)
{
    char text[256];
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    if (p->status == TOON_OK) {
        p->status = toon_output_write(p->output, text, strlen(text), p->err);
    }
}

/* The engine reads only UTF-8, so the text is mended as it is for the JSON. */
static void print_string(printer *p, const char *raw)
{
    json_t *mended = toon_json_text(raw);
    if (!mended) {
        p->status = toon_fail_memory(p->err);
        return;
    }
    const char *text = json_string_value(mended);
    char run[128] = "\"";
    size_t length = 1;
    for (const unsigned char *c = (const unsigned char *)text; *c; c++) {
        const bool plain = *c >= 0x20 && *c != '"' && *c != '\\';
        length += (size_t)snprintf(run + length, sizeof run - length, plain ? "%c" : "\\u%04x", *c);
        if (length + sizeof "\\u0000" > sizeof run) {
            print(p, "%s", run);
            length = 0;
        }
    }
    print(p, "%.*s\"", (int)length, run);
    json_decref(mended);
}

/* A margin is where the trimmed pixels lie in the cell, then how much smaller they are in all. */
static void print_cell(printer *p, const toon_sheet *sheet, int index)
{
    const toon_sheet_cell *cell = &sheet->cells[index];
    print(p, "[sub_resource type=\"AtlasTexture\" id=\"cell_%d\"]\n", index);
    print(p, "atlas = ExtResource(\"page_%d\")\n", cell->page);
    print(p, "region = Rect2(%d, %d, %d, %d)\n", cell->x, cell->y, cell->width, cell->height);
    print(p, "margin = Rect2(%d, %d, %d, %d)\n", cell->left, cell->top,
          sheet->info.cell_width - cell->width, sheet->info.cell_height - cell->height);
    print(p, "metadata/pivot = Vector2(%d, %d)\n\n", cell->pivot_x, cell->pivot_y);
}

static void print_animation(printer *p, const toon_sheet *sheet, int first, int end)
{
    print(p, "{\n\"frames\": [");
    for (int i = first; i < end; i++) {
        print(p, "%s{\n\"duration\": 1.0,\n\"texture\": SubResource(\"cell_%d\")\n}",
              i > first ? ", " : "", i);
    }
    print(p, "],\n\"loop\": %s,\n\"name\": &", sheet->cells[first].once ? "false" : "true");
    print_string(p, sheet->cells[first].tag);
    const int millionths = (int)round(sheet->info.fps * 1e6);
    print(p, ",\n\"speed\": %d.%06d\n}", millionths / 1000000, millionths % 1000000);
}

toon_status toon_save_sheet_godot(toon_saver *saver, const toon_sheet *sheet, toon_error *err)
{
    const toon_sheet_info *info = &sheet->info;
    printer p = {.err = err};
    toon_sheet_path path;
    toon_sheet_file(saver, 0, TOON_SHEET_GODOT, &path);
    TOON_TRY(toon_saver_add_file(saver, path.text, &p.output, err));

    print(&p, "[gd_resource type=\"SpriteFrames\" load_steps=%d format=3]\n\n",
          info->page_count + info->cell_count + 1);
    for (int page = 0; page < info->page_count; page++) {
        print(&p, "[ext_resource type=\"Texture2D\" path=");
        print_string(&p, toon_sheet_file(saver, page, TOON_SHEET_COLOR, &path));
        print(&p, " id=\"page_%d\"]\n\n", page);
    }
    for (int i = 0; i < info->cell_count; i++) {
        print_cell(&p, sheet, i);
    }
    print(&p, "[resource]\nanimations = [");
    for (int i = 0; i < info->cell_count; i = toon_tag_end(sheet, i)) {
        print(&p, "%s", i > 0 ? ", " : "");
        print_animation(&p, sheet, i, toon_tag_end(sheet, i));
    }
    print(&p, "]\n");
    return p.status;
}
