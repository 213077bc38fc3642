/* PNG's row filters, which store each byte as its difference from a prediction. */
#ifndef TOON_CODECS_PNG_FILTER_H
#define TOON_CODECS_PNG_FILTER_H

#include <toonrast/base.h>

/* Writes a filter type and then `size` filtered bytes for a row of RGBA8. `above` is NULL for the
 * first row. */
void toon_png_filter_row(const uint8_t *row, const uint8_t *above, size_t size, uint8_t *out);

/* The reverse, from `width` pixels of three or four bytes to RGBA8. It reads one byte past a row of
 * the former. `out` may overlap `filtered`, if it stays behind. Returns false for an unknown type.
 */
bool toon_png_unfilter_row(const uint8_t *filtered, size_t pixel_size, const uint8_t *above,
                           size_t width, uint8_t *out);

#endif
