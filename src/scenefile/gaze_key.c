/* An object's `look_at`: a word, or a point. Its field is the whole toon_scene_entry. */
#include "pose/state.h"
#include "scenefile/tables.h"

#include <ctype.h>

static toon_status read_gaze(toon_reader *reader, const toon_type *type, json_t *value, void *field)
{
    toon_sight *sight = &((toon_scene_entry *)field)->object.pose->sight;
    if (json_is_string(value) && isalpha((unsigned char)*json_string_value(value))) {
        return toon_read_enum(reader, type, value, &sight->gaze);
    }
    sight->gaze = TOON_GAZE_POINT;
    return toon_vec3_type.read(reader, &toon_vec3_type, value, &sight->point);
}

static json_t *write_gaze(toon_writer *writer, const toon_type *type, const void *field)
{
    const toon_sight *sight = &((const toon_scene_entry *)field)->object.pose->sight;
    return sight->gaze == TOON_GAZE_POINT
               ? toon_vec3_type.write(writer, &toon_vec3_type, &sight->point)
               : toon_write_enum(writer, type, &sight->gaze);
}

const toon_type toon_gaze_type = {read_gaze, write_gaze, "gaze",
                                  TOON_WORDS("posed", "auto", "camera")};
