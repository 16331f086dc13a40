/* A replay that the last release recorded still gives the frames that it gave then. Beside each
 * replay is a list of the checksums of its frames' colours, one for every ten seconds. */
#include <inttypes.h>
#include <stdio.h>

#include "tests/games/cabinet.h"

enum { TICKS_PER_LOOK = 11, TICKS_PER_SUM = 10 * KIT_SECOND, MOST_PIXELS = 360 * 480 };

static const char *const replays[] = { "win", "crowd" };

static const char *stored_path(const char *replay, const char *extension)
{
    static char path[512];
    snprintf(path, sizeof path, SOURCE_ROOT "/tests/released/0.2.0/%s-%s.%s", GAME, replay,
             extension);
    return path;
}

/* FNV-1a, a pixel at a time. */
static uint32_t add_frame(uint32_t sum, kvga_vga *vga)
{
    static uint8_t indices[MOST_PIXELS];
    static uint32_t colors[MOST_PIXELS];
    kvga_rect screen = kvga_vga_screen(vga);
    kvga_frame frame = kvga_vga_scan(vga, &(kvga_surface){ indices, screen.w, screen.h });
    kvga_scaler *scaler = kvga_scaler_create(&(kvga_buffer){ colors, frame.w, frame.h },
                                             &(kvga_layout){ KVGA_FIT_STRETCH }, NULL);
    if (!scaler || !kvga_scaler_draw(scaler, &frame, NULL, NULL))
        ck_abort_msg("the frame cannot be drawn");
    kvga_scaler_destroy(scaler);
    for (int i = 0; i < frame.w * frame.h; i++)
        sum = (sum ^ (colors[i] & 0xffffff)) * 16777619;
    return sum;
}

START_TEST(a_replay_gives_the_same_frames)
{
    FILE *sums = fopen(stored_path(replays[_i], "sums"), "r");
    ck_assert_ptr_nonnull(sums);
    setenv("KMSVGA_REPLAY", stored_path(replays[_i], "replay"), 1);
    kit_cabinet *cabinet = open_cabinet();
    char expected[32], actual[32];
    uint32_t sum = 0;
    for (int tick = 1; kvga_app_frame(cabinet->kit.app); tick++) {
        kit_cabinet_tick(cabinet, kvga_app_input(cabinet->kit.app)->pads);
        if (tick % TICKS_PER_LOOK == 0)
            sum = add_frame(sum, cabinet->kit.vga);
        if (tick % TICKS_PER_SUM != 0)
            continue;
        snprintf(actual, sizeof actual, "%d %08" PRIx32 "\n", tick, sum);
        ck_assert_ptr_nonnull(fgets(expected, sizeof expected, sums));
        ck_assert_str_eq(actual, expected);
    }
    ck_assert_msg(fgetc(sums) == EOF, "the replay ended early");
    fclose(sums);
    close_cabinet(cabinet);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_set_timeout(tests, 300);
    tcase_add_loop_test(tests, a_replay_gives_the_same_frames, 0, KV_COUNT(replays));
}
