/* Telling the humanoid bones of a plain rig by their names. */
#include "base/memory.h"
#include "base/text.h"
#include "model/model.h"

enum {
    CENTRE,
    LEFT,
    RIGHT,
    MOST_LETTERS = 96,
    DEEPEST = 256,
};

/* What is left of a node's name without its namespace, numbers, side and case. */
typedef struct bone_name {
    char letters[MOST_LETTERS];
    bool starts_word[MOST_LETTERS];
    size_t length;
    int side;
    bool helper; /* It steers or copies a bone, and is none itself. */
} bone_name;

/* The nodes of one kind take its bones in turn, parents first. So "leg" is the upper one in some
 * rigs and the lower one in others, and it does not matter where a rig's numbers start. */
typedef struct bone_kind {
    const char *endings;
    size_t first, count; /* On the left, if it has a side. */
} bone_kind;

/* The first to match counts, so "forearm" stands before "arm". */
static const bone_kind centre_kinds[] = {
    {"hips hip pelvis", TOON_BONE_HIPS, 1},
    {"spine chest abdomen waist torso lowerback", TOON_BONE_SPINE, 3},
    {"neck", TOON_BONE_NECK, 1},
    {"head", TOON_BONE_HEAD, 1},
    {"jaw", TOON_BONE_JAW, 1},
    {0},
};
static const bone_kind side_kinds[] = {
    {"eye", TOON_BONE_LEFT_EYE, 1},
    {"shoulder clavicle collar", TOON_BONE_LEFT_SHOULDER, 1},
    {"upperarm uparm shldr", TOON_BONE_LEFT_UPPER_ARM, 1},
    {"forearm lowerarm lowarm elbow", TOON_BONE_LEFT_LOWER_ARM, 1},
    {"arm", TOON_BONE_LEFT_UPPER_ARM, 2},
    {"hand wrist", TOON_BONE_LEFT_HAND, 1},
    {"upperleg upleg thigh hip", TOON_BONE_LEFT_UPPER_LEG, 1},
    {"lowerleg lowleg shin calf knee", TOON_BONE_LEFT_LOWER_LEG, 1},
    {"leg", TOON_BONE_LEFT_UPPER_LEG, 2},
    {"foot ankle", TOON_BONE_LEFT_FOOT, 1},
    {"toes toe toebase ball", TOON_BONE_LEFT_TOES, 1},
    {"thumb thumbmetacarpal", TOON_BONE_LEFT_FINGERS, 3},
    {"index", TOON_BONE_LEFT_FINGERS + 3, 3},
    {"middle mid", TOON_BONE_LEFT_FINGERS + 6, 3},
    {"ring", TOON_BONE_LEFT_FINGERS + 9, 3},
    {"little pinky", TOON_BONE_LEFT_FINGERS + 12, 3},
    {0},
};

/* Takes the next of a list of words with spaces between them; it is empty past the last. */
static toon_text next_listed(const char **list)
{
    const toon_text word = {*list, *list + strcspn(*list, " ")};
    *list = word.end + (*word.end != '\0');
    return word;
}

static bool is_listed(toon_text word, const char *list)
{
    while (*list) {
        if (toon_text_equal(word, next_listed(&list))) {
            return true;
        }
    }
    return false;
}

static bool is_upper(char c)
{
    return c >= 'A' && c <= 'Z';
}

static bool is_lower(char c)
{
    return c >= 'a' && c <= 'z';
}

/* Words end at all but letters, after a side, and at the capitals of "LUpperArm". */
static toon_text next_word(const char *at)
{
    while (*at && !is_upper(*at) && !is_lower(*at)) {
        at++;
    }
    toon_text word = {at, at + (*at != '\0')};
    while (!is_listed(word, "left right") &&
           (is_lower(*word.end) ||
            (is_upper(*word.end) && is_upper(word.end[-1]) && !is_lower(word.end[1])))) {
        word.end++;
    }
    return word;
}

static bone_name parse_name(const char *text)
{
    bone_name name = {0};
    for (const char *c = text; *c; c++) {
        text = *c == ':' || *c == '|' ? c + 1 : text;
    }
    for (toon_text word = next_word(text); *word.at; word = next_word(word.end)) {
        const size_t size = toon_text_size(word);
        if (is_listed(word, "l left r right")) {
            name.side = toon_lower_case(*word.at) == 'l' ? LEFT : RIGHT;
        } else if (is_listed(word, "ik fk org mch vis wgt ctrl control tweak twist sec") ||
                   size > MOST_LETTERS - name.length) {
            name.helper = true;
        } else if (!is_listed(word, "proximal intermediate distal finger bone jnt")) {
            name.starts_word[name.length] = true;
            memcpy(&name.letters[name.length], word.at, size);
            name.length += size;
        }
    }
    return name;
}

static const bone_kind *find_kind(const bone_name *name)
{
    const bone_kind *kind = name->side == CENTRE ? centre_kinds : side_kinds;
    for (; kind->endings && !name->helper; kind++) {
        for (const char *endings = kind->endings; *endings;) {
            const toon_text ending = next_listed(&endings);
            const size_t start = name->length - toon_text_size(ending);
            if (start < name->length && name->starts_word[start] &&
                toon_text_equal((toon_text){&name->letters[start], &name->letters[name->length]},
                                ending)) {
                return kind;
            }
        }
    }
    return NULL;
}

/* Meshes, cameras and markers have such names too. Where there is a skin, a mesh is no bone; and
 * what moves no skin must hang from the hips. */
static bool may_be_bone(const toon_model *model, size_t index, size_t bone)
{
    const toon_node *node = &model->nodes[index];
    if (toon_bone_of_node(model, index) != TOON_NO_INDEX) {
        return false;
    }
    const size_t hips = model->bones[TOON_BONE_HIPS];
    return node->is_joint ||
           ((node->shape == TOON_NO_INDEX || model->skin_count == 0) && node->depth <= DEEPEST &&
            (bone == TOON_BONE_HIPS || toon_hangs_from(model, index, hips)));
}

/* Rigify calls all from the hips to the head "spine", with a number. */
static void name_rigify_spine(size_t *bones, const size_t *spines, size_t count)
{
    if (bones[TOON_BONE_HIPS] == TOON_NO_INDEX && count >= 6) {
        memcpy(&bones[TOON_BONE_HIPS], spines, (TOON_BONE_NECK + 1) * sizeof *bones);
        bones[TOON_BONE_HEAD] = spines[count - 1];
    }
}

/* Motion capture calls the upper arm by its joint, the shoulder, and has a collar before it. */
static void name_upper_arm(toon_model *model, bool right)
{
    size_t *upper = &model->bones[toon_bone_on(TOON_BONE_LEFT_UPPER_ARM, right)];
    size_t *shoulder = &model->bones[toon_bone_on(TOON_BONE_LEFT_SHOULDER, right)];
    const size_t lower = model->bones[toon_bone_on(TOON_BONE_LEFT_LOWER_ARM, right)];
    if (*upper == TOON_NO_INDEX && lower != TOON_NO_INDEX) {
        *upper = model->nodes[lower].parent;
        *shoulder = *shoulder == *upper ? TOON_NO_INDEX : *shoulder;
    }
}

void toon_recognise_bones(toon_model *model)
{
    size_t spines[7];
    size_t spine_count = 0;
    for (size_t i = 0; i < model->node_count; i++) {
        const size_t node = model->node_order[i];
        const bone_name name = parse_name(model->nodes[node].name);
        const bone_kind *kind = find_kind(&name);
        if (!kind) {
            continue;
        }
        if (kind->first == TOON_BONE_SPINE && spine_count < TOON_COUNT_OF(spines)) {
            spines[spine_count++] = node;
        }
        for (size_t bone = kind->first; bone < kind->first + kind->count; bone++) {
            size_t *slot = &model->bones[toon_bone_on(bone, name.side == RIGHT)];
            if (*slot == TOON_NO_INDEX && may_be_bone(model, node, bone)) {
                *slot = node;
            }
        }
    }
    name_rigify_spine(model->bones, spines, spine_count);
    name_upper_arm(model, false);
    name_upper_arm(model, true);
}
