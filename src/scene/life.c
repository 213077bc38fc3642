#include "scene/life.h"

#include "base/transform.h"
#include "pose/state.h"
#include "scene/clips.h"
#include "scene/parents.h"

#include <math.h>

static const double IDLE_SECONDS = 4;
static const double SHORTEST_BLINKING_RUN = 1.5;

/* Springs forget: they are followed for one to two spans of this many steps before a moment. */
enum {
    SPAN = 30 * TOON_SPRING_RATE
};

/* One object in one run. Its times are its own: seconds into its clip. */
typedef struct take {
    toon_scene_entry *entry;
    const toon_run *run;
    double period; /* After which its springs must be back where they began; 0 if never. */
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

/* Poses an object, all but its springs. A run holds a whole number of breaths. */
static void act(toon_scene_entry *entry, const toon_run *run, float time)
{
    toon_playback playback = entry->playback;
    playback.time = time;
    playback.loop = run->loop;
    /* The motion was played once at loading, so it is known to fit. */
    (void)toon_pose_play(entry->object.pose, &playback, NULL);
    if (run->seconds > 0) {
        const toon_idle idle = {
            .time = time - entry->playback.time,
            .period = (float)(run->seconds / fmax(round(run->seconds / IDLE_SECONDS), 1)),
            .blink = entry->life.blink && run->seconds >= SHORTEST_BLINKING_RUN,
            .breathe = entry->life.breathe,
        };
        toon_pose_idle(entry->object.pose, &idle);
    }
}

/* Poses the object at a step, and returns where its springs feel it to be. */
static toon_mat4 act_step(const take *t, long step)
{
    const double time = (double)step / TOON_SPRING_RATE;
    act(t->entry, t->run, (float)time);
    if (!t->run->turntable) {
        return t->entry->object.transform;
    }
    const double turns = (time - (double)t->entry->playback.time) / t->run->seconds;
    const toon_mat4 turn = toon_turn_matrix(t->run->axis, (float)(360 * (turns - floor(turns))));
    return toon_mat4_multiply(&turn, &t->entry->object.transform);
}

/* Takes the steps up to `time`, and returns its share of the last one. */
static float step_to(const take *t, double time)
{
    toon_life *life = &t->entry->life;
    toon_pose *pose = t->entry->object.pose;
    const double steps = fmin(fmax(time * TOON_SPRING_RATE, 0), 1e9);
    const long last = (long)ceil(steps);
    const int span = toon_min_int(SPAN, toon_springs_budget(pose));
    const int settling = toon_min_int((int)(life->settle * TOON_SPRING_RATE), span);
    /* A loop has been going for a while when it starts. */
    const long first = last >= 2L * span ? (last / span - 1) * span : t->period > 0 ? -settling : 0;
    if (!life->known || life->first_step != first || life->last_step > last) {
        const toon_mat4 world = act_step(t, first);
        toon_springs_start(pose, &world, settling);
        life->known = true;
        life->first_step = life->last_step = first;
    }
    while (life->last_step < last) {
        const toon_mat4 world = act_step(t, ++life->last_step);
        toon_springs_step(pose, &world);
    }
    return (float)(1 - ((double)last - steps));
}

/* Springs come near to repeating with their body. What is left over is spread along the loop. */
static void find_mends(const take *t)
{
    toon_pose *pose = t->entry->object.pose;
    for (int end = 0; end < 2; end++) {
        const float share = step_to(t, end * t->period);
        for (size_t i = 0; i < pose->model->node_count; i++) {
            const toon_quat turn = toon_springs_turn(pose, i, share);
            toon_quat *mend = &pose->springs.swings[i].mend;
            *mend = end ? toon_quat_multiply(*mend, toon_quat_conjugate(turn)) : turn;
        }
    }
}

static double find_period(const toon_scene_entry *entry, const toon_run *run)
{
    const double clip = toon_loop_length(entry->playback.motion);
    if (!run->loop || entry->life.settle == 0) {
        return 0;
    }
    if (clip == 0 || !run->turntable) {
        return clip > 0 ? clip : run->seconds;
    }
    const double loops = run->seconds / clip;
    return fabs(loops - round(loops)) < 1e-3 ? run->seconds : 0;
}

static bool is_same_take(const toon_scene_entry *entry, const toon_run *run)
{
    const toon_life *life = &entry->life;
    const toon_vec3 shift = toon_vec3_sub(life->run.axis.point, run->axis.point);
    bool moved = false;
    for (size_t i = 0; i < 16; i++) {
        moved = moved || life->transform.m[i] != entry->object.transform.m[i];
    }
    return life->known && !moved && life->playback.motion == entry->playback.motion &&
           life->playback.time == entry->playback.time && life->run.loop == run->loop &&
           life->run.seconds == run->seconds && life->run.turntable == run->turntable &&
           toon_vec3_length(shift) == 0;
}

static void swing(toon_scene_entry *entry, const toon_run *run, float time)
{
    const take t = {entry, run, find_period(entry, run)};
    if (!is_same_take(entry, run)) {
        entry->life.known = false;
        entry->life.run = *run;
        entry->life.playback = entry->playback;
        entry->life.transform = entry->object.transform;
        if (t.period > 0) {
            find_mends(&t);
        }
    }
    const double loops = t.period > 0 ? (double)time / t.period : 0;
    const double phase = loops - floor(loops);
    const float share = step_to(&t, t.period > 0 ? phase * t.period : (double)time);
    act(entry, run, time);
    toon_springs_apply(entry->object.pose, share, (float)phase);
}

void toon_scene_pose(toon_scene *scene, const toon_run *run, float seconds)
{
    for (size_t i = 0; i < scene->entry_count; i++) {
        toon_scene_entry *entry = &scene->entries[i];
        const bool still = seconds == 0 && !run->loop;
        const float time =
            still ? entry->playback.time : toon_playback_start(&entry->playback) + seconds;
        if (entry->parent.given) { /* Its springs must not feel where an earlier call left it. */
            entry->object.transform =
                toon_mat4_compose(entry->translation, entry->rotation, entry->scale);
        }
        if (swings(entry) && isfinite(time)) {
            swing(entry, run, time);
        } else {
            act(entry, run, time);
        }
    }
    toon_scene_carry(scene);
}

/* Springs that do not settle are those of a player that has run for so long, in which clips loop.
 */
void toon_scene_pose_still(toon_scene *scene)
{
    for (size_t i = 0; i < scene->entry_count; i++) {
        toon_scene_entry *entry = &scene->entries[i];
        if (swings(entry)) {
            swing(entry, &(toon_run){.loop = entry->life.settle == 0}, entry->playback.time);
        }
    }
}
