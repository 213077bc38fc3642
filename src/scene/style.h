/* What a scene needs of the styles, beyond the public API. */
#ifndef TOON_SCENE_STYLE_H
#define TOON_SCENE_STYLE_H

#include <toonrast/style.h>

/* What a style does to MToon, which comes with a look of its author's making. */
typedef enum toon_mtoon_use {
    TOON_MTOON_KEPT,
    TOON_MTOON_FINISHED, /* It keeps its tones, and gains smooth edges and any outline it lacks. */
    TOON_MTOON_RESTYLED,
} toon_mtoon_use;

/* A style, and the picture that it is for. */
typedef struct toon_styling {
    toon_style style;
    toon_mtoon_use mtoon;
    int width, height;
    const toon_frame *frame;
} toon_styling;

/* The anime style is for any character, wherever it is named. */
static inline bool toon_styling_takes_mtoon(const toon_styling *styling)
{
    return styling->mtoon == TOON_MTOON_RESTYLED || styling->style == TOON_STYLE_ANIME;
}

/* Gives a material the style's outline alone. */
void toon_style_outline(const toon_styling *styling, toon_material *material);

/* Gives hair the style's highlight, if it has one. */
void toon_style_hair(const toon_styling *styling, toon_material *material);

/* toon_style_pose(), with a choice for MToon. */
toon_status toon_style_model(const toon_styling *styling, toon_pose *pose, toon_error *err);

#endif
