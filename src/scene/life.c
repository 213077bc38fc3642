#include "scene/life.h"

#include "base/error.h"
#include "base/transform.h"
#include "pose/state.h"
#include "scene/clips.h"
#include "scene/parents.h"

#include <limits.h>
#include <math.h>

static const double IDLE_SECONDS = 4;
static const double SHORTEST_BLINKING_RUN = 1.5;

/* Springs forget: they are followed for one to two spans of this many steps before a moment. */
enum {
    SPAN = 30 * TOON_SPRING_RATE
};

/* One object in one run. Its times are its own: seconds into its clip. */
typedef struct take {
    const toon_scene *scene;
    toon_scene_entry *entry;
    const toon_run *run;
} take;

static bool swings(const toon_scene_entry *entry)
{
    return entry->life.springs && entry->object.model->rig.springs;
}

bool toon_scene_is_alive(const toon_scene *scene)
{
    bool any = false;
    for (size_t i = 0; i < scene->entry_count; i++) {
        any = any || swings(&scene->entries[i]) || scene->entries[i].life.breathe;
    }
    return any;
}

/* Returns NULL for an object that stands free. */
static toon_scene_entry *parent_of(const take *t, const toon_scene_entry *entry)
{
    return entry->parent.given ? &t->scene->entries[entry->parent.object] : NULL;
}

/* Springs that do not settle are those of a player that has run for so long, where clips loop. */
static bool loops(const toon_scene_entry *entry, const toon_run *run)
{
    return run->loop || (run->still && swings(entry) && entry->life.settle == 0);
}

static float start_of(const toon_scene_entry *entry, const toon_run *run)
{
    return run->still ? entry->playback.time : toon_playback_start(&entry->playback);
}

/* Poses an object, all but its springs. A run holds a whole number of breaths. */
static void act(toon_scene_entry *entry, const toon_run *run, float time)
{
    toon_playback playback = entry->playback;
    playback.time = time;
    playback.loop = loops(entry, run);
    /* The motion was played once at loading, so it is known to fit. */
    (void)toon_pose_play(entry->object.pose, &playback, NULL);
    if (run->seconds > 0) {
        const toon_idle idle = {
            .time = time - start_of(entry, run),
            .period = (float)(run->seconds / fmax(round(run->seconds / IDLE_SECONDS), 1)),
            .blink = entry->life.blink && run->seconds >= SHORTEST_BLINKING_RUN,
            .breathe = entry->life.breathe,
        };
        toon_pose_idle(entry->object.pose, &idle);
    }
}

/* Poses the object and all that it hangs from at a step. Returns where its springs feel it to be.
 */
static toon_mat4 act_step(const take *t, long step)
{
    const double seconds = (double)step / TOON_SPRING_RATE - (double)start_of(t->entry, t->run);
    const double turns = t->run->turntable ? seconds / t->run->seconds : 0;
    toon_mat4 world = toon_mat4_identity();
    size_t node = TOON_NO_INDEX;
    for (toon_scene_entry *at = t->entry; at; at = parent_of(t, at)) {
        act(at, t->run, (float)(seconds + (double)start_of(at, t->run)));
        const toon_mat4 in_model = toon_pose_node_matrix(at->object.pose, node);
        const toon_mat4 placed = toon_mat4_multiply(&at->life.transform, &in_model);
        world = toon_mat4_multiply(&placed, &world);
        node = at->parent.node;
    }
    const toon_mat4 turn = toon_turn_matrix(t->run->axis, (float)(360 * (turns - floor(turns))));
    return toon_mat4_multiply(&turn, &world);
}

/* Takes the steps up to `time`, and returns its share of the last one. */
static float step_to(const take *t, double time)
{
    toon_life *life = &t->entry->life;
    const double steps = fmin(fmax(time * TOON_SPRING_RATE, 0), 1e9);
    const long last = (long)ceil(steps);
    const long span = life->span;
    const int settling = toon_min_int((int)(life->settle * TOON_SPRING_RATE), life->span);
    /* A loop has been going for a while when it starts. */
    const long earliest = life->period > 0 ? -settling : 0;
    const long first = last >= 2 * span ? (last / span - 1) * span : earliest;
    if (life->first_step != first || life->last_step > last) {
        const toon_mat4 world = act_step(t, first);
        toon_springs_start(t->entry->object.pose, &world, settling);
        life->first_step = life->last_step = first;
    }
    while (life->last_step < last) {
        const toon_mat4 world = act_step(t, ++life->last_step);
        toon_springs_step(t->entry->object.pose, &world);
    }
    return (float)(1 - ((double)last - steps));
}

/* Springs come near to repeating with their body. What is left over is spread along the loop. */
static void find_mends(const take *t)
{
    toon_pose *pose = t->entry->object.pose;
    for (int end = 0; end < 2; end++) {
        const float share = step_to(t, end * t->entry->life.period);
        for (size_t i = 0; i < pose->model->node_count; i++) {
            const toon_quat turn = toon_springs_turn(pose, i, share);
            toon_quat *mend = &pose->springs.swings[i].mend;
            *mend = end ? toon_quat_multiply(*mend, toon_quat_conjugate(turn)) : turn;
        }
    }
}

static double find_period(const take *t)
{
    const toon_run *run = t->run;
    double clip = 0;
    for (const toon_scene_entry *at = t->entry; at; at = parent_of(t, at)) {
        clip = fmax(clip, (double)toon_loop_length(at->playback.motion));
    }
    if (!run->loop || t->entry->life.settle == 0) {
        return 0;
    }
    if (clip == 0 || !run->turntable) {
        return clip > 0 ? clip : run->seconds;
    }
    const double count = run->seconds / clip;
    return fabs(count - round(count)) < 1e-3 ? run->seconds : 0;
}

static void start_take(const take *t)
{
    toon_life *life = &t->entry->life;
    (void)act_step(t, 0);
    life->span = SPAN;
    for (const toon_scene_entry *at = t->entry; at; at = parent_of(t, at)) {
        const int budget = toon_springs_budget(at->object.pose) / (t->entry->parent.depth + 1);
        life->span = toon_min_int(life->span, budget + 1);
    }
    life->period = find_period(t);
    life->last_step = LONG_MAX;
    if (life->period > 0) {
        find_mends(t);
    }
    life->known = true;
}

/* Notes what an object's steps depend on, and whether that is new. */
static void note_take(toon_scene_entry *entry, const toon_run *run)
{
    toon_life *life = &entry->life;
    const toon_mat4 transform =
        entry->parent.given ? toon_mat4_compose(entry->translation, entry->rotation, entry->scale)
                            : entry->object.transform;
    life->changed = life->playback.motion != entry->playback.motion ||
                    life->playback.layer_count != entry->playback.layer_count ||
                    life->playback.time != entry->playback.time || life->run.loop != run->loop ||
                    life->run.still != run->still || life->run.seconds != run->seconds ||
                    life->run.turntable != run->turntable ||
                    toon_vec3_length(toon_vec3_sub(life->run.axis.point, run->axis.point)) != 0;
    for (size_t i = 0; i < 16; i++) {
        life->changed = life->changed || life->transform.m[i] != transform.m[i];
    }
    life->run = *run;
    life->playback = entry->playback;
    life->transform = transform;
}

/* Brings an object's springs to a time, and leaves it and its parents in any pose. */
static void swing(const take *t, double time)
{
    toon_life *life = &t->entry->life;
    for (const toon_scene_entry *at = t->entry; at; at = parent_of(t, at)) {
        life->known = life->known && !at->life.changed;
    }
    if (!isfinite(time) || toon_check_cancel(&t->run->cancel, NULL) != TOON_OK) {
        life->known = false;
        return;
    }
    if (!life->known) {
        start_take(t);
    }
    const double count = life->period > 0 ? time / life->period : 0;
    const double phase = count - floor(count);
    life->share = step_to(t, life->period > 0 ? phase * life->period : time);
    life->phase = (float)phase;
}

void toon_scene_pose(toon_scene *scene, const toon_run *run, float seconds)
{
    for (size_t i = 0; i < scene->entry_count; i++) {
        note_take(&scene->entries[i], run);
    }
    for (size_t i = 0; i < scene->entry_count; i++) {
        toon_scene_entry *entry = &scene->entries[i];
        if (swings(entry)) {
            swing(&(take){scene, entry, run}, start_of(entry, run) + seconds);
        }
    }
    for (size_t i = 0; i < scene->entry_count; i++) {
        toon_scene_entry *entry = &scene->entries[i];
        act(entry, run, start_of(entry, run) + seconds);
        if (entry->life.known) {
            toon_springs_apply(entry->object.pose, entry->life.share, entry->life.phase);
        }
    }
    toon_scene_carry(scene);
}
