/* The scene on show, which follows its file, and the way that it is looked at. */
#ifndef VIEWER_STAGE_H
#define VIEWER_STAGE_H

#include <toonrast/toonrast.h>

#include <sys/stat.h>

typedef struct stage {
    const char *path;
    struct stat file; /* As it was when last read. */
    toon_scene *scene;
    float yaw, pitch; /* Degrees, on top of the scene's camera. */
    float zoom;       /* Steps of the wheel. */
    toon_vec3 light;  /* In view space; zero leaves the scene's. */
    bool band_view;
} stage;

/* Reads the file for a picture of this size. On failure the scene that was there stays. */
toon_status stage_load(stage *s, int width, int height, toon_error *err);

bool stage_file_changed(const stage *s);

void stage_orbit(stage *s, float yaw, float pitch);

/* (0, 0) is a light at the eye, one unit from there is a light from the side, two from behind. */
void stage_aim_light(stage *s, float x, float y);

toon_frame stage_frame(const stage *s);

#endif
