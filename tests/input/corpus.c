/* SDL's own database, and a recording of a real pad. */
#include <limits.h>
#include <stdlib.h>
#include <string.h>

#include "input/map/controller_db.h"
#include "tests/input/cabinet.h"
#include "tests/support/suite.h"

static FILE *open_sample(const char *name)
{
    char path[PATH_MAX];
    snprintf(path, sizeof path, "%s/gamepad/%s", corpus_folder(), name);
    FILE *file = fopen(path, "r");
    ck_assert_ptr_nonnull(file);
    return file;
}

static const struct {
    const char *model, *b1, *up;
    int up_value;
} known_pads[] = {
    { "xbox360", "BTN_SOUTH", "ABS_HAT0Y", -1 },
    { "ds4", "BTN_SOUTH", "ABS_Y", 0 },
    { "ibuffalo", "BTN_THUMB", "ABS_Y", 0 },
    { "sn30", "BTN_EAST", "ABS_HAT0Y", -1 },
};

START_TEST(the_database_knows_these_pads)
{
    kv_device *pad = plug(known_pads[_i].model, NULL);
    FILE *file = open_sample("gamecontrollerdb-linux.txt");
    ck_assert(kv_controller_db_find(file, pad->evdev, &pad->guess));
    fclose(file);
    kv_panel_remap(&cabinet.panel);
    ck_assert_str_eq(effect_of(pad, known_pads[_i].b1, 1, 1), "b1");
    ck_assert_str_eq(effect_of(pad, known_pads[_i].up, known_pads[_i].up_value, 1), "up");
}
END_TEST

START_TEST(every_press_of_a_recorded_pad_shows_once)
{
    kv_device *pad = plug("xbox360", NULL);
    FILE *file = open_sample("madcatz-xbox360.events");
    int recorded = 0, shown = 0;
    for (char line[256]; fgets(line, sizeof line, file);) {
        if (strncmp(line, "E: ", 3) != 0)
            continue;
        char *rest = strchr(line + 3, ' ');
        long type = strtol(rest, &rest, 16), code = strtol(rest, &rest, 16);
        long value = strtol(rest, NULL, 10);
        recorded += type == EV_KEY && code >= BTN_A && code <= BTN_Y && value;
        kv_panel_event(&cabinet.panel, pad, type, code, (int32_t)value);
        shown += __builtin_popcount(tick().pads[0].pressed & (KVGA_PAD_RIGHT - 1));
    }
    fclose(file);
    ck_assert_int_gt(recorded, 0);
    ck_assert_int_eq(shown, recorded);
    ck_assert_str_eq(controls_of(1), "");
}
END_TEST

void add_tests(TCase *tests)
{
    corpus_folder();
    tcase_add_checked_fixture(tests, cabinet_setup, cabinet_teardown);
    tcase_add_loop_test(tests, the_database_knows_these_pads, 0, KV_COUNT(known_pads));
    tcase_add_test(tests, every_press_of_a_recorded_pad_shows_once);
}
