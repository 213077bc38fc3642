#include "scenefile/print.h"

#include "base/error.h"
#include "base/text.h"

#include <stdio.h>
#include <string.h>

enum {
    LINE_WIDTH = 100,
    INDENT = 2,
};

/* Without an output it only measures, and no further than the end of the line. */
typedef struct printer {
    toon_output *output;
    size_t column;
    toon_status status;
    toon_error *err;
} printer;

static int put_bytes(const char *bytes, size_t size, void *context)
{
    printer *p = context;
    p->column += size;
    if (p->output && p->status == TOON_OK) {
        p->status = toon_output_write(p->output, bytes, size, p->err);
    }
    return 0;
}

static void put(printer *p, const char *text)
{
    put_bytes(text, strlen(text), p);
}

static void put_line(printer *p, int depth)
{
    put(p, "\n");
    p->column = 0;
    for (int i = 0; i < depth * INDENT; i++) {
        put(p, " ");
    }
}

/* The locale's decimal point, of however many bytes, becomes a dot. */
static void format_real(float number, int digits, char out[32])
{
    char local[32];
    snprintf(local, sizeof local, "%.*g", digits, number);
    const size_t whole = strspn(local, "0123456789+-e");
    const char *rest = local + whole + strcspn(local + whole, "0123456789");
    snprintf(out, 32, "%.*s%s%s", (int)whole, local, *rest ? "." : "", rest);
}

static void put_real(printer *p, float number)
{
    char text[32];
    for (int digits = 6; digits <= 9; digits++) {
        double read_back = 0;
        format_real(number, digits, text);
        if (toon_text_decimal(toon_text_of(text), false, &read_back) &&
            (float)read_back == number) {
            break;
        }
    }
    put(p, text);
}

static void put_plain(printer *p, const json_t *value)
{
    if (json_dump_callback(value, put_bytes, p, JSON_ENCODE_ANY) != 0 && p->status == TOON_OK) {
        p->status = toon_fail_memory(p->err);
    }
}

static void put_key(printer *p, const char *key)
{
    json_t *string = json_string(key);
    put_plain(p, string);
    json_decref(string);
    put(p, ": ");
}

static void put_value(printer *p, json_t *value, int depth);

static bool fits_on_line(const printer *p, json_t *value)
{
    printer ruler = {.column = p->column};
    put_value(&ruler, value, 0);
    return ruler.column < LINE_WIDTH;
}

static void put_members(printer *p, json_t *value, int depth)
{
    const bool is_list = json_is_array(value);
    const size_t count = is_list ? json_array_size(value) : json_object_size(value);
    const bool broken = p->output && count > 0 && !fits_on_line(p, value);
    void *member = json_object_iter(value);
    put(p, is_list ? "[" : "{");
    for (size_t i = 0; i < count && (p->output || p->column < LINE_WIDTH); i++) {
        put(p, i > 0 ? "," : "");
        if (broken) {
            put_line(p, depth + 1);
        } else if (i > 0) {
            put(p, " ");
        }
        if (!is_list) {
            put_key(p, json_object_iter_key(member));
        }
        put_value(p, is_list ? json_array_get(value, i) : json_object_iter_value(member),
                  depth + 1);
        member = json_object_iter_next(value, member);
    }
    if (broken) {
        put_line(p, depth);
    }
    put(p, is_list ? "]" : "}");
}

static void put_value(printer *p, json_t *value, int depth)
{
    if (json_is_array(value) || json_is_object(value)) {
        put_members(p, value, depth);
    } else if (json_is_real(value)) {
        put_real(p, (float)json_real_value(value));
    } else {
        put_plain(p, value);
    }
}

toon_status toon_print_json(json_t *document, toon_output *output, toon_error *err)
{
    printer p = {.output = output, .err = err};
    put_value(&p, document, 0);
    put(&p, "\n");
    return p.status;
}
