/* A live viewer. toonrast draws every pixel; SDL only shows them. */
#include "band.h"
#include "stage.h"

#include <stdio.h>

static const char usage[] =
    "Usage: viewer [SCENE | MODEL]\n"
    "  Drag           orbit the camera      1 2 3   none, step, smoothstep\n"
    "  Right drag     move the light        4 5 6   linearstep, ramp, gradient_ramp\n"
    "  Wheel          zoom                  B       show the bare band\n"
    "  Drag the strip move a band's edge    Space   play the next clip\n"
    "  Save the file  reload it             R, Q    reset, quit\n";

enum {
    STRIP_ROOM = 56, /* Pixels below the picture. */
    WATCH_MS = 100,
    FRAME_MS = 16,
};

typedef struct viewer {
    SDL_Window *window;
    toon_renderer *renderer;
    stage stage;
    band band;
    int clips_played;   /* 0 while the scene is as its file has it. */
    bool on_strip;      /* Where the drag began. */
    bool stale, reload; /* The picture, or the scene too, must be made again. */
    bool quit;
    toon_error complaint; /* About the file, until it loads again. */
} viewer;

static SDL_Rect picture_area(const viewer *v)
{
    SDL_Rect area = {0};
    SDL_GetWindowSize(v->window, &area.w, &area.h);
    area.h = SDL_max(area.h - STRIP_ROOM, 1);
    return area;
}

static SDL_Rect strip_area(const viewer *v)
{
    const SDL_Rect picture = picture_area(v);
    return (SDL_Rect){16, picture.h + 16, SDL_max(picture.w - 32, 1), STRIP_ROOM - 32};
}

/* After the last clip comes the scene as its file has it. */
static void play_clip(viewer *v)
{
    char index[16];
    snprintf(index, sizeof index, "%d", v->clips_played - 1);
    if (v->clips_played > 0 && toon_scene_play(v->stage.scene, index, NULL) != TOON_OK) {
        v->clips_played = 0;
        v->reload = true;
    }
}

static toon_status load(viewer *v)
{
    const SDL_Rect area = picture_area(v);
    v->reload = false;
    v->stale = true;
    v->complaint = (toon_error){0};
    if (stage_load(&v->stage, area.w, area.h, &v->complaint) != TOON_OK) {
        fprintf(stderr, "%s\n", v->complaint.message);
        return v->complaint.status;
    }
    if (!v->band.chosen) {
        band_read(&v->band, v->stage.scene);
    }
    play_clip(v);
    return TOON_OK;
}

static void on_key(viewer *v, SDL_Keycode key)
{
    if (key >= SDLK_1 && key <= SDLK_6) {
        v->band.chosen = true;
        v->band.type = (toon_banding_type)(key - SDLK_1);
    } else if (key == SDLK_b) {
        v->stage.band_view = !v->stage.band_view;
    } else if (key == SDLK_SPACE) {
        v->clips_played++;
        play_clip(v);
    } else if (key == SDLK_r) {
        v->stage = (stage){.path = v->stage.path, .scene = v->stage.scene};
        v->band.chosen = false;
        v->clips_played = 0;
        v->reload = true;
    } else if (key == SDLK_q || key == SDLK_ESCAPE) {
        v->quit = true;
    }
}

static float light_value_at(const viewer *v, int x)
{
    const SDL_Rect strip = strip_area(v);
    return (float)(x - strip.x) / (float)strip.w;
}

static void on_drag(viewer *v, const SDL_MouseMotionEvent *mouse)
{
    const SDL_Rect area = picture_area(v);
    if (v->on_strip) {
        band_drag(&v->band, light_value_at(v, mouse->x));
    } else if (mouse->state & SDL_BUTTON_RMASK) {
        const float unit = 0.7f * (float)SDL_min(area.w, area.h);
        stage_aim_light(&v->stage, (float)(2 * mouse->x - area.w) / unit,
                        (float)(area.h - 2 * mouse->y) / unit);
    } else {
        stage_orbit(&v->stage, -0.4f * (float)mouse->xrel, 0.4f * (float)mouse->yrel);
    }
}

static void on_event(viewer *v, const SDL_Event *event)
{
    if (event->type == SDL_QUIT) {
        v->quit = true;
    } else if (event->type == SDL_KEYDOWN) {
        on_key(v, event->key.keysym.sym);
    } else if (event->type == SDL_MOUSEWHEEL) {
        v->stage.zoom = SDL_clamp(v->stage.zoom + (float)event->wheel.y, -10, 40);
    } else if (event->type == SDL_MOUSEBUTTONDOWN) {
        v->on_strip = event->button.y >= picture_area(v).h;
        if (v->on_strip) {
            band_grab(&v->band, light_value_at(v, event->button.x));
        }
    } else if (event->type == SDL_MOUSEMOTION && event->motion.state) {
        on_drag(v, &event->motion);
    } else if (event->type == SDL_WINDOWEVENT) {
        v->reload |= event->window.event == SDL_WINDOWEVENT_SIZE_CHANGED;
    } else {
        return;
    }
    v->stale = true;
}

static void set_title(const viewer *v, double ms)
{
    char strategy[64];
    char title[sizeof v->complaint.message];
    band_describe(&v->band, strategy, sizeof strategy);
    snprintf(title, sizeof title, "toonrast - %s - %s - %.1f ms", v->stage.path, strategy, ms);
    SDL_SetWindowTitle(v->window, v->complaint.status == TOON_OK ? title : v->complaint.message);
}

/* The frame goes straight into the window's memory. */
static toon_status show(viewer *v, toon_error *err)
{
    SDL_Surface *screen = SDL_GetWindowSurface(v->window);
    if (!screen || screen->format->BytesPerPixel != 4) {
        *err = (toon_error){.status = TOON_ERROR_UNSUPPORTED,
                            .message = "the viewer needs a 32-bit display"};
        return err->status;
    }
    const toon_target target = {
        .pixels = screen->pixels,
        .width = screen->w,
        .height = SDL_max(screen->h - STRIP_ROOM, 1),
        .stride = (size_t)screen->pitch,
        .order = screen->format->Bshift == 0 ? TOON_PIXELS_BGRA : TOON_PIXELS_RGBA,
    };
    toon_frame frame = stage_frame(&v->stage);
    if (frame.background.a == 0) {
        frame.background = (toon_rgba){0.8f, 0.82f, 0.86f, 1};
    }
    SDL_FillRect(screen, NULL, SDL_MapRGB(screen->format, 96, 100, 112));
    band_paint(&v->band, screen, strip_area(v));

    const Uint64 start = SDL_GetPerformanceCounter();
    toon_status status = band_apply(&v->band, v->stage.scene, err);
    if (status == TOON_OK) {
        status = toon_scene_render(v->stage.scene, v->renderer, &frame, &target, err);
    }
    set_title(v, 1000.0 * (double)(SDL_GetPerformanceCounter() - start) /
                     (double)SDL_GetPerformanceFrequency());
    SDL_UpdateWindowSurface(v->window);
    return status;
}

static toon_status run(viewer *v, toon_error *err)
{
    toon_status status = TOON_OK;
    while (!v->quit && status == TOON_OK) {
        if (v->reload || stage_file_changed(&v->stage)) {
            load(v);
        }
        const Uint32 now = SDL_GetTicks();
        const bool playing = v->clips_played > 0;
        if (playing) {
            toon_scene_set_time(v->stage.scene, (float)now / 1000, true);
        }
        if (v->stale || playing) {
            status = show(v, err);
            v->stale = false;
        }
        const int wait = (playing ? FRAME_MS : WATCH_MS) - (int)(SDL_GetTicks() - now);
        SDL_Event event;
        for (int any = SDL_WaitEventTimeout(&event, SDL_max(wait, 0)); any;
             any = SDL_PollEvent(&event)) {
            on_event(v, &event);
        }
    }
    return status;
}

int main(int argc, char **argv)
{
    fputs(usage, stdout);
    if (argc > 2 || (argc == 2 && argv[1][0] == '-')) {
        return 2;
    }
    viewer v = {.stage.path = argc == 2 ? argv[1] : TOON_ASSETS_DIR "/mascot.json"};
    if (SDL_Init(SDL_INIT_VIDEO) == 0) {
        v.window = SDL_CreateWindow("toonrast", SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED, 720,
                                    720 + STRIP_ROOM, SDL_WINDOW_RESIZABLE);
    }
    toon_error err = {0};
    if (!v.window) {
        fprintf(stderr, "cannot open a window: %s\n", SDL_GetError());
    }
    const bool failed =
        !v.window || load(&v) || toon_renderer_create(NULL, &v.renderer, &err) || run(&v, &err);
    if (err.status != TOON_OK) {
        fprintf(stderr, "%s\n", err.message);
    }
    toon_renderer_destroy(v.renderer);
    toon_scene_destroy(v.stage.scene);
    toon_texture_destroy(v.band.ramp);
    SDL_Quit();
    return failed;
}
