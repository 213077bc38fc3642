/* What each file of keys gives to those after it. */
#ifndef TOON_SCENEFILE_TABLES_H
#define TOON_SCENEFILE_TABLES_H

#include "scenefile/values.h"

/* map_keys.c, then banding_keys.c */
extern const toon_type toon_color_map_type, toon_data_map_type, toon_control_type, toon_ramp_type;
extern const toon_type toon_banding_settings_type;

/* material_keys.c. Only the keys that turn `base` into `material` are written. */
extern const toon_key toon_material_keys[];
extern const toon_type toon_material_type;
json_t *toon_write_material_changes(toon_writer *writer, const toon_material *material,
                                    const toon_material *base);

/* animation_keys.c and pose_keys.c */
extern const toon_type toon_animation_type, toon_stance_type, toon_turns_type, toon_aliases_type,
    toon_parent_type, toon_attach_type;
toon_status toon_warn_of_unused_aliases(toon_reader *reader);

/* gaze_key.c */
extern const toon_type toon_gaze_type;

/* pixel_art_keys.c */
extern const toon_type toon_pixel_art_type;

/* object_keys.c, then scene_keys.c. Their fields are a toon_scene_entry and a toon_scene. */
extern const toon_key toon_object_keys[];
extern const toon_type toon_object_type, toon_scene_type;

#endif
