/* Where each cell lies in the sheet. */
#include "base/error.h"
#include "base/maths.h"
#include "sequence/sheet.h"

#include <math.h>

/* Packs `columns` cells into each row, or with 0 gives each clip and direction a row. Returns false
 * if the sheet outgrows an image. */
static bool place_cells(toon_sheet *sheet, toon_sheet_cell *cells, int columns, int padding)
{
    const toon_sheet_info *info = &sheet->info;
    sheet->width = sheet->height = 0;
    for (int i = 0; i < info->cell_count; i++) {
        toon_sheet_cell *cell = &cells[i];
        const bool starts_row = columns > 0 ? i % columns == 0 : cell->frame == 0;
        if (i > 0) {
            cell->x = starts_row ? 0 : cell[-1].x + info->cell_width + padding;
            cell->y = starts_row ? cell[-1].y + info->cell_height + padding : cell[-1].y;
        }
        sheet->width = toon_max_int(sheet->width, cell->x + info->cell_width);
        sheet->height = cell->y + info->cell_height;
        if (sheet->width > TOON_MAX_SIZE || sheet->height > TOON_MAX_SIZE) {
            return false;
        }
    }
    return true;
}

/* The columns of a sheet that is about square, or of the widest that an image holds. */
static int square_columns(const toon_sheet_info *info, int padding)
{
    const int across = info->cell_width + padding;
    const int down = info->cell_height + padding;
    const int most_rows = (TOON_MAX_SIZE + padding) / down;
    const int square = (int)ceil(sqrt((double)info->cell_count * down / across));
    const int least = (info->cell_count + most_rows - 1) / most_rows;
    return toon_min_int(toon_max_int(square, least), (TOON_MAX_SIZE + padding) / across);
}

toon_status toon_sheet_lay_out(toon_sheet *sheet, toon_sheet_cell *cells,
                               const toon_sheet_desc *desc, toon_error *err)
{
    const toon_sheet_info *info = &sheet->info;
    if (place_cells(sheet, cells, desc->columns, desc->padding) ||
        (desc->columns == 0 &&
         place_cells(sheet, cells, square_columns(info, desc->padding), desc->padding))) {
        return TOON_OK;
    }
    return toon_fail(err, TOON_ERROR_LIMIT,
                     "%d cells of %dx%d make a sheet past the limit of %d pixels a side; use "
                     "%ssmaller cells, a lower fps, or fewer clips or directions",
                     info->cell_count, info->cell_width, info->cell_height, TOON_MAX_SIZE,
                     desc->columns > 0 ? "other columns, " : "");
}
