#define _XOPEN_SOURCE 700

#include "files/fixtures.h"

#include "io/disk.h"
#include "mesh/mesh.h"
#include "shade/texture.h"

#include <ftw.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

int enter_folder(void **state)
{
    char name[32];
    snprintf(name, sizeof name, "scratch-%ld-%lx", (long)getpid(), (unsigned long)time(NULL));
    toon_system_make_folder(name);
    *state = strdup(name);
    return chdir(name);
}

static int remove_entry(const char *path, const struct stat *info, int kind, struct FTW *place)
{
    (void)info;
    (void)place;
    return kind == FTW_DP ? rmdir(path) : remove(path);
}

int leave_folder(void **state)
{
    const int result = chdir("..") == 0 ? nftw(*state, remove_entry, 8, FTW_DEPTH | FTW_PHYS) : -1;
    free(*state);
    return result;
}

static size_t room_for(size_t size)
{
    size_t room = 64;
    while (room <= size) {
        room *= 2;
    }
    return room;
}

bool buffer_append(void *user, const void *data, size_t size)
{
    buffer *out = user;
    if (!out->data || room_for(out->size + size) > room_for(out->size)) {
        uint8_t *grown = realloc(out->data, room_for(out->size + size));
        if (!grown) {
            return false;
        }
        out->data = grown;
    }
    memcpy(out->data + out->size, data, size);
    out->size += size;
    out->data[out->size] = 0;
    return true;
}

void buffer_print(buffer *out, const char *format, ...)
{
    char text[512];
    va_list arguments;
    va_start(arguments, format);
    const size_t size = (size_t)vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    assert_true(size < sizeof text && buffer_append(out, text, size));
}

void write_file(const char *path, const void *data, size_t size)
{
    char copy[256];
    snprintf(copy, sizeof copy, "%s", path);
    toon_disk_make_folders(copy);
    FILE *file = fopen(path, "wb");
    assert_non_null(file);
    assert_int_equal(fwrite(data, 1, size, file), size);
    assert_int_equal(fclose(file), 0);
}

void write_text(const char *path, const char *text)
{
    write_file(path, text, strlen(text));
}

void write_pixel(const char *path, uint32_t color)
{
    const uint8_t pixel[] = {(uint8_t)(color >> 24), (uint8_t)(color >> 16), (uint8_t)(color >> 8),
                             (uint8_t)color};
    write_text(path, "");
    assert_ok(toon_png_save(path, &(toon_image){pixel, 1, 1, 0}, NULL, &err));
}

buffer read_file(const char *path)
{
    FILE *file = fopen(path, "rb");
    assert_non_null(file);
    buffer content = {0};
    uint8_t piece[4096];
    for (size_t size = sizeof piece; size == sizeof piece;) {
        size = fread(piece, 1, sizeof piece, file);
        assert_true(buffer_append(&content, piece, size));
    }
    fclose(file);
    return content;
}

uint32_t first_texel(const toon_texture *texture)
{
    assert_non_null(texture);
    const int32_t top_row = (texture->heights[0] - 1) * (texture->widths[0] + 2);
    return __builtin_bswap32(texture->texels[texture->origins[0] + top_row]);
}

static void log_warning(void *user, const char *message)
{
    warning_log *log = user;
    const size_t used = strlen(log->text);
    snprintf(log->text + used, sizeof log->text - used, "%s\n", message);
    log->count++;
}

toon_load_desc logging_to(warning_log *log)
{
    *log = (warning_log){0};
    return (toon_load_desc){.warnings = {log_warning, log}};
}

toon_model *load_obj(const char *text, warning_log *log)
{
    const toon_load_desc desc = log ? logging_to(log) : (toon_load_desc){.strict = true};
    toon_model *model = NULL;
    assert_ok(toon_model_load_memory(text, strlen(text), "model.obj", &desc, &model, &err));
    return model;
}

toon_status try_obj(const char *text, const toon_load_desc *desc, toon_error *err)
{
    toon_model *model = NULL;
    const toon_status status =
        toon_model_load_memory(text, strlen(text), "model.obj", desc, &model, err);
    assert_true((status == TOON_OK) == (model != NULL));
    toon_model_destroy(model);
    return status;
}

void assert_same_geometry(const toon_model *a, const toon_model *b)
{
    assert_int_equal(a->part_count, b->part_count);
    for (size_t i = 0; i < a->part_count; i++) {
        const toon_mesh *x = a->parts[i].mesh;
        const toon_mesh *y = b->parts[i].mesh;
        assert_int_equal(x->vertex_count, y->vertex_count);
        assert_int_equal(x->triangle_count, y->triangle_count);
        assert_memory_equal(x->indices, y->indices, 3 * x->triangle_count * sizeof *x->indices);
        for (size_t s = 0; s < TOON_STREAM_COUNT; s++) {
            assert_true(!x->streams[s] == !y->streams[s]);
            assert_memory_equal(x->streams[s], y->streams[s],
                                x->streams[s] ? x->vertex_count * sizeof(toon_float4) : 0);
        }
    }
}
