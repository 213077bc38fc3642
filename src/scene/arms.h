/* Keeping arms that hang out of a wide skirt or coat. */
#ifndef TOON_SCENE_ARMS_H
#define TOON_SCENE_ARMS_H

#include "scene/scene.h"

/* If an object's stance lets an arm hang, sets its pose's `arm_spread` to the least at which the
 * forearms pass through nothing. If none does, it stays 0. */
toon_status toon_clear_arms(toon_scene_entry *entry, toon_error *err);

#endif
