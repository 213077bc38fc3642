#include "support/random.h"

/* The top 24 bits of a 64-bit linear congruential generator. */
static uint32_t next(random_source *random)
{
    random->state = random->state * 6364136223846793005U + 1442695040888963407U;
    return (uint32_t)(random->state >> 40);
}

int random_below(random_source *random, int count)
{
    return (int)((uint64_t)next(random) * (uint64_t)count >> 24);
}

bool random_one_in(random_source *random, int count)
{
    return random_below(random, count) == 0;
}

float random_float(random_source *random, float low, float high)
{
    return low + (high - low) * ((float)next(random) * 0x1p-24f);
}

toon_vec3 random_vec3(random_source *random, float low, float high)
{
    toon_vec3 v; /* One at a time, as an initialiser's order is unspecified. */
    v.x = random_float(random, low, high);
    v.y = random_float(random, low, high);
    v.z = random_float(random, low, high);
    return v;
}
