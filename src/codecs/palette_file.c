#include "codecs/palette_file.h"

#include "base/memory.h"
#include "codecs/decoder.h"

#include <stdio.h>

static const char GIMP_HEADER[] = "GIMP Palette";

static bool has_extension(const char *path, const char *extension)
{
    return path && toon_text_ends_in(toon_text_of(path), extension);
}

static toon_status add_color(toon_palette *palette, uint32_t color, toon_error *err)
{
    return toon_palette_add(palette, color)
               ? TOON_OK
               : toon_fail(err, TOON_ERROR_LIMIT,
                           "a palette has at most %d colours, and this has more; use a smaller one",
                           TOON_MAX_COLORS);
}

static toon_status read_image(toon_loader *loader, const toon_file *file, toon_palette *palette,
                              toon_error *err)
{
    toon_encoded_image encoded;
    uint8_t *pixels = NULL;
    toon_status status =
        toon_image_probe(&loader->desc.limits, file->data, file->size, &encoded, err);
    if (status == TOON_ERROR_FORMAT && !encoded.decoder) {
        return toon_fail(err, status,
                         "a palette is a .hex file, a .gpl file or an image; this is none");
    }
    TOON_TRY(status);
    TOON_TRY(encoded.decoder->decode(&loader->allocator, &encoded, &pixels, err));
    uint32_t last = 0;
    for (size_t i = 0; i < encoded.width * encoded.height && status == TOON_OK; i++) {
        const uint32_t color = toon_harden(toon_little_endian(pixels + 4 * i, 4));
        status = color && color != last ? add_color(palette, color, err) : TOON_OK;
        last = color;
    }
    toon_free(&loader->allocator, pixels);
    return status;
}

static bool is_one_of(char c, const char *set)
{
    return c != '\0' && strchr(set, c);
}

/* Takes what comes before the first of `ends`, after any blanks. */
static toon_text take_until(toon_text *text, const char *ends)
{
    while (!toon_text_is_empty(*text) && is_one_of(*text->at, " \t")) {
        text->at++;
    }
    const char *start = text->at;
    while (!toon_text_is_empty(*text) && !is_one_of(*text->at, ends)) {
        text->at++;
    }
    return (toon_text){start, text->at};
}

static toon_text take_line(toon_text *text)
{
    const toon_text line = take_until(text, "\r\n");
    text->at += toon_text_starts(*text, "\r\n") ? 2 : !toon_text_is_empty(*text);
    return line;
}

/* Returns -1 unless the word is `least` to `most` digits. */
static int parse_digits(toon_text word, int base, size_t least, size_t most)
{
    int value = toon_text_size(word) >= least && toon_text_size(word) <= most ? 0 : -1;
    for (const char *at = word.at; at < word.end && value >= 0; at++) {
        const int digit = toon_hex_digit(*at);
        value = digit >= 0 && digit < base ? value * base + digit : -1;
    }
    return value;
}

static bool starts_with(toon_text line, const char *word)
{
    return toon_text_size(line) >= strlen(word) &&
           toon_text_is((toon_text){line.at, line.at + strlen(word)}, word);
}

/* "ff8000", "#ff8000" or "0xff8000", or Paint.NET's "ffff8000", whose alpha comes first. */
static int parse_hex_color(toon_text word)
{
    if (toon_text_size(word) == 8 && starts_with(word, "ff")) {
        word.at += 2;
    } else {
        word.at += toon_text_starts(word, "#") ? 1 : 2 * starts_with(word, "0x");
    }
    return parse_digits(word, 16, 6, 6);
}

/* Blanks or commas part the colours. A comment starts with ";", "//" or "# ". */
static toon_status read_hex_line(toon_text line, toon_palette *palette, toon_error *err)
{
    for (toon_text rest = take_until(&line, ";/"); !toon_text_is_empty(rest);) {
        const toon_text word = take_until(&rest, " \t,");
        rest.at += toon_text_starts(rest, ",");
        if (toon_text_is(word, "#")) {
            break;
        }
        const int value = parse_hex_color(word);
        if (value >= 0) {
            TOON_TRY(
                add_color(palette, toon_swap_red_and_blue((uint32_t)value) | TOON_OPAQUE, err));
        } else if (!toon_text_is_empty(word)) {
            return toon_fail(err, TOON_ERROR_FORMAT,
                             "expected a colour such as ff8000, but found \"%.*s\"",
                             TOON_TEXT_ARGS(word));
        }
    }
    return TOON_OK;
}

/* "255 128 0 Orange", or a line of the head. Aseprite may put an alpha before the name. */
static toon_status read_gimp_line(toon_text line, bool has_alpha, toon_palette *palette,
                                  toon_error *err)
{
    static const char *const skipped[] = {GIMP_HEADER, "#", "Name:", "Columns:", "Channels:"};
    for (size_t i = 0; i < TOON_COUNT_OF(skipped); i++) {
        if (toon_text_is_empty(line) || starts_with(line, skipped[i])) {
            return TOON_OK;
        }
    }
    toon_text rest = line;
    int rgb[3];
    for (size_t i = 0; i < 3; i++) {
        rgb[i] = parse_digits(take_until(&rest, " \t"), 10, 1, 3);
        if (rgb[i] < 0 || rgb[i] > 255) {
            return toon_fail(err, TOON_ERROR_FORMAT,
                             "expected red, green and blue from 0 to 255, but found \"%.*s\"",
                             TOON_TEXT_ARGS(line));
        }
    }
    const bool clear = has_alpha && parse_digits(take_until(&rest, " \t"), 10, 1, 3) == 0;
    return clear ? TOON_OK : add_color(palette, toon_opaque_color(rgb[0], rgb[1], rgb[2]), err);
}

static toon_status read_text(toon_loader *loader, const toon_file *file, toon_palette *palette,
                             toon_error *err)
{
    toon_text text;
    char *copy = NULL;
    TOON_TRY(toon_text_decode(&loader->allocator, file->data, file->size, &text, &copy, err));
    const bool gimp = has_extension(file->path, ".gpl") || starts_with(text, GIMP_HEADER);
    const bool has_alpha = !toon_text_is_empty(toon_text_after(text, "Channels: RGBA"));
    toon_status status = TOON_OK;
    for (size_t number = 1; !toon_text_is_empty(text) && status == TOON_OK; number++) {
        const toon_text line = take_line(&text);
        status = gimp ? read_gimp_line(line, has_alpha, palette, err)
                      : read_hex_line(line, palette, err);
        status = toon_error_at(err, status, "line %zu", number);
    }
    toon_free(&loader->allocator, copy);
    return status;
}

toon_status toon_read_palette(toon_loader *loader, const toon_file *file, void *result,
                              toon_error *err)
{
    toon_palette *palette = result;
    *palette = (toon_palette){0};
    const bool is_text = has_extension(file->path, ".hex") || has_extension(file->path, ".gpl") ||
                         has_extension(file->path, ".txt");
    TOON_TRY((is_text ? read_text : read_image)(loader, file, palette, err));
    return palette->count > 0 ? TOON_OK
                              : toon_fail(err, TOON_ERROR_FORMAT, "the palette has no colours");
}

toon_status toon_choose_palette_form(const char *path, toon_palette_form *out, toon_error *err)
{
    static const char *const extensions[] = {".hex", ".gpl", ".png"};
    for (*out = TOON_PALETTE_HEX; *out <= TOON_PALETTE_PNG; ++*out) {
        if (has_extension(path, extensions[*out])) {
            return TOON_OK;
        }
    }
    return toon_fail(err, TOON_ERROR_ARGUMENT, "%.500s: end a palette's name in .hex, .gpl or .png",
                     path ? path : "");
}

toon_status toon_write_palette(const toon_palette *palette, toon_palette_form form,
                               const toon_png_desc *png, toon_output *output, toon_error *err)
{
    if (form == TOON_PALETTE_PNG) {
        const toon_image row = {(const uint8_t *)palette->colors, palette->count, 1, 0};
        return toon_png_write(output, &row, png, err);
    }
    const bool gimp = form == TOON_PALETTE_GPL;
    char text[64 + 32 * TOON_MAX_COLORS];
    int size = gimp ? snprintf(text, sizeof text, "%s\nName: toonrast\n#\n", GIMP_HEADER) : 0;
    for (const uint32_t *color = palette->colors; color < palette->colors + palette->count;
         color++) {
        if (gimp) {
            size += snprintf(text + size, 16, "%3d %3d %3d\t", toon_byte_of(*color, 0),
                             toon_byte_of(*color, 1), toon_byte_of(*color, 2));
        }
        size += snprintf(text + size, 16, "%06x\n", (unsigned)toon_swap_red_and_blue(*color));
    }
    return toon_output_write(output, text, (size_t)size, err);
}
