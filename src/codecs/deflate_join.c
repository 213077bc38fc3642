/* A block does not say how long it is (RFC 1951), so the last is found by stepping over every code.
 * Nothing is checked: the stream is our own. */
#include "codecs/deflate_join.h"

#include <string.h>

enum {
    STORED,
    FIXED,
    END_OF_BLOCK = 256,
    LENGTH_CODES = 288,
    DISTANCE_CODES = 32,
    LONGEST_CODE = 15,
};

typedef struct cursor {
    const uint8_t *data;
    size_t bit;
} cursor;

/* Returns at least 57 bits. */
static inline uint64_t peek(const cursor *at)
{
    uint64_t bits = 0;
    memcpy(&bits, at->data + at->bit / 8, sizeof bits);
    return bits >> at->bit % 8;
}

static unsigned take(cursor *at, unsigned count)
{
    const unsigned value = (unsigned)peek(at) & ((1U << count) - 1);
    at->bit += count;
    return value;
}

static inline unsigned take_symbol(cursor *at, const toon_huffman_table *table)
{
    const unsigned entry = table->entries[peek(at) & table->mask];
    at->bit += entry % 16;
    return entry / 16;
}

/* Codes count up by length and then by symbol, and are stored with their bits reversed. The table
 * doubles with each length, so a short code fills every entry that starts with it. */
static void build(toon_huffman_table *table, const uint8_t *lengths, unsigned count)
{
    unsigned longest = 0;
    for (unsigned symbol = 0; symbol < count; symbol++) {
        longest = lengths[symbol] > longest ? lengths[symbol] : longest;
    }
    table->entries[0] = 0;
    table->mask = (1U << longest) - 1;
    unsigned code = 0;
    for (unsigned length = 1; length <= longest; length++) {
        const unsigned half = 1U << (length - 1);
        memcpy(table->entries + half, table->entries, half * sizeof *table->entries);
        for (unsigned symbol = 0; symbol < count; symbol++) {
            if (lengths[symbol] == length) {
                table->entries[code] = (uint16_t)(16 * symbol + length);
                unsigned carry = half;
                for (; code & carry; carry /= 2) {
                    code ^= carry;
                }
                code |= carry;
            }
        }
    }
}

static void build_fixed(toon_huffman_table tables[2])
{
    uint8_t lengths[LENGTH_CODES];
    memset(lengths, 8, LENGTH_CODES);
    memset(lengths + 144, 9, 256 - 144);
    memset(lengths + 256, 7, 280 - 256);
    build(&tables[0], lengths, LENGTH_CODES);
    memset(lengths, 5, DISTANCE_CODES);
    build(&tables[1], lengths, DISTANCE_CODES);
}

static void read_tables(cursor *at, toon_huffman_table tables[2])
{
    static const uint8_t order[] = {16, 17, 18, 0, 8,  7, 9,  6, 10, 5,
                                    11, 4,  12, 3, 13, 2, 14, 1, 15};
    const unsigned length_count = 257 + take(at, 5);
    const unsigned distance_count = 1 + take(at, 5);
    const unsigned listed = 4 + take(at, 4);
    uint8_t lengths[LENGTH_CODES + DISTANCE_CODES] = {0};
    for (unsigned i = 0; i < listed; i++) {
        lengths[order[i]] = (uint8_t)take(at, 3);
    }
    build(&tables[0], lengths, sizeof order);
    for (unsigned i = 0, run = 0; i < length_count + distance_count; i += run) {
        const unsigned symbol = take_symbol(at, &tables[0]);
        if (symbol <= LONGEST_CODE) {
            run = 1;
            lengths[i] = (uint8_t)symbol;
        } else {
            run = symbol == 18 ? 11 + take(at, 7) : 3 + take(at, symbol == 17 ? 3 : 2);
            memset(lengths + i, symbol == 16 ? lengths[i - 1] : 0, run);
        }
    }
    build(&tables[0], lengths, length_count);
    build(&tables[1], lengths + length_count, distance_count);
}

static cursor skip_codes(cursor at, const toon_huffman_table tables[2])
{
    for (unsigned symbol = take_symbol(&at, tables); symbol != END_OF_BLOCK;
         symbol = take_symbol(&at, tables)) {
        if (symbol > END_OF_BLOCK) { /* A length and a distance, each with its extra bits. */
            at.bit += symbol >= 265 && symbol < 285 ? (symbol - 261) / 4 : 0;
            const unsigned distance = take_symbol(&at, &tables[1]);
            at.bit += distance >= 4 ? distance / 2 - 1 : 0;
        }
    }
    return at;
}

static void skip_block(cursor *at, toon_huffman_table tables[2])
{
    const unsigned type = take(at, 2);
    if (type == STORED) {
        at->bit += -at->bit % 8;
        const size_t size = take(at, 16);
        at->bit += 16 + 8 * size;
        return;
    }
    if (type == FIXED) {
        build_fixed(tables);
    } else {
        read_tables(at, tables);
    }
    *at = skip_codes(*at, tables);
}

size_t toon_deflate_reopen(uint8_t *stream, size_t size, toon_huffman_table tables[2])
{
    memset(stream + size, 0, TOON_DEFLATE_SLACK);
    cursor at = {stream, 0};
    for (bool last = false; !last; skip_block(&at, tables)) {
        last = peek(&at) & 1;
        stream[at.bit / 8] &= (uint8_t) ~(1U << at.bit % 8);
        at.bit++;
    }
    /* An empty stored block, whose three bits are zeros, brings the stream to a whole byte. */
    stream[at.bit / 8] &= (uint8_t)((1U << at.bit % 8) - 1);
    const size_t end = (at.bit + 3 + 7) / 8;
    stream[end + 2] = stream[end + 3] = 0xFF;
    return end + 4;
}
