#include "input/names.h"

#include <libevdev/libevdev.h>
#include <stdio.h>
#include <string.h>

#include "base/number.h"
#include "base/text.h"

_Static_assert(1 << KV_UP == KVGA_PAD_UP && 1 << KV_B1 == KVGA_PAD_B1 &&
                   1 << (KV_R3 - KV_EXTRA_SHIFT) == KVGA_EXTRA_R3,
               "controls are the public bits");

const char *const kv_control_names[] = { "b4",   "b3", "b2",    "b1",     "right", "left",
                                         "down", "up", "start", "select", "l",     "r",
                                         "l2",   "r2", "l3",    "r3",     "home",  NULL };
const char *const kv_mouse_button_names[] = { "left", "right", "middle", NULL };
const char *const kv_pointer_flag_names[] = { "absolute", "outside", NULL };

const kv_control kv_control_order[] = { KV_UP, KV_DOWN, KV_LEFT,  KV_RIGHT,  KV_B1,  KV_B2,
                                        KV_B3, KV_B4,   KV_START, KV_SELECT, KV_L,   KV_R,
                                        KV_L2, KV_R2,   KV_L3,    KV_R3,     KV_HOME };

enum { PREFIX_LENGTH = 4 };

static const char *prefix_of(uint16_t type)
{
    return type == EV_KEY ? "KEY_" : "ABS_";
}

static void convert_case(char *text, int (*convert)(int))
{
    for (; *text; text++)
        *text = (char)convert((unsigned char)*text);
}

kv_name kv_code_name(uint16_t type, uint16_t code)
{
    kv_name name;
    const char *known = libevdev_event_code_get_name(type, code);
    if (!known)
        snprintf(name.text, sizeof name.text, "%s0x%x", prefix_of(type), code);
    else if (strncmp(known, "KEY_", PREFIX_LENGTH) == 0)
        snprintf(name.text, sizeof name.text, "%s", known + PREFIX_LENGTH);
    else
        snprintf(name.text, sizeof name.text, "%s", known);
    convert_case(name.text, kv_lower);
    return name;
}

/* Takes a whole name in upper case, such as "KEY_A" or "KEY_0X2F1"; negative if there is none. */
static int64_t find_code(uint16_t type, const char *name)
{
    if (strncmp(name, prefix_of(type), PREFIX_LENGTH) != 0 ||
        strncmp(name + PREFIX_LENGTH, "0X", 2) != 0)
        return libevdev_event_code_from_name(type, name);
    return kv_digits_value(kv_bytes_of(name + PREFIX_LENGTH + 2), 16);
}

bool kv_code_parse(uint16_t type, kv_bytes text, uint16_t *code, kvga_error *error)
{
    char prefixed[PREFIX_LENGTH + KV_NAME_SIZE];
    snprintf(prefixed, sizeof prefixed, "%s%.*s", prefix_of(type), KV_SHOW(text));
    convert_case(prefixed, kv_upper);

    int64_t found = find_code(type, prefixed);
    if (found < 0)
        found = find_code(type, prefixed + PREFIX_LENGTH);
    if (found < 0 || found > (type == EV_KEY ? KEY_MAX : ABS_MAX))
        return kv_fail(error, KVGA_ERROR_ARGUMENT, "\"%.*s\" is not Linux's name for %s",
                       KV_SHOW(text),
                       type == EV_KEY ? "a key or a button, such as a, leftctrl or btn_south"
                                      : "an axis, such as abs_x or abs_hat0y");
    *code = (uint16_t)found;
    return true;
}
