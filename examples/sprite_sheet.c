/* Draws the mascot's walk from eight directions into sprite_sheet.png, with a normal map and the
 * JSON that a game engine reads. docs/sprite-sheets.md is the guide. */
#include <stdio.h>
#include <toonrast/toonrast.h>

int main(void)
{
    const toon_setting cell = {"size", "96x128"};
    const toon_scene_desc load = {.settings = &cell, .setting_count = 1};
    const char *const clips[] = {"walk"};
    const toon_sheet_desc desc = {.clips = clips, .clip_count = 1, .pitch = 20, .normals = true};

    toon_error err;
    toon_scene *scene = NULL;
    toon_renderer *renderer = NULL;
    toon_sheet *sheet = NULL;
    const bool failed = toon_scene_load(TOON_ASSETS_DIR "/mascot.glb", &load, &scene, &err) ||
                        toon_renderer_create(NULL, &renderer, &err) ||
                        toon_sheet_create(scene, renderer, &desc, &sheet, &err) ||
                        toon_sheet_save(sheet, "sprite_sheet.png", NULL, &err);

    if (failed) {
        fprintf(stderr, "%s\n", err.message);
    } else {
        const toon_sheet_info info = toon_sheet_describe(sheet);
        printf("%d cells at %.1f pixels per unit; she stands on (%d, %d) in each\n",
               info.cell_count, info.pixels_per_unit, info.pivot_x, info.pivot_y);
    }
    toon_sheet_destroy(sheet);
    toon_renderer_destroy(renderer);
    toon_scene_destroy(scene);
    return failed;
}
