/* The output's threads, on devices that alsa-lib makes up. The guest tests have real ones. */
#include "backends/audio/output.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "os/clock.h"
#include "os/file.h"
#include "tests/support/suite.h"

enum { TONE_MS = 200, NS_PER_MS = 1000000 };

static char last_message[1024];
static int warnings;

static void note_message(void *user, kvga_log_level level, const char *message)
{
    (void)user;
    warnings += level == KVGA_LOG_WARNING;
    snprintf(last_message, sizeof last_message, "%s", message);
}

static void define_tape(void)
{
    char configuration[1024];
    snprintf(configuration, sizeof configuration,
             "pcm.tape { type file file \"%s\" slave.pcm { type null } }", scratch_path("tape"));
    setenv("ALSA_CONFIG_PATH", scratch_file("alsa.conf", configuration, strlen(configuration)),
           true);
}

/* The tone must take its time, with or without a device, and alsa-lib must print nothing. */
static void play_a_tone_on(const char *device)
{
    define_tape();
    ck_assert_ptr_nonnull(freopen(scratch_path("stderr"), "w", stderr));

    kv_sound_settings settings = KV_SOUND_DEFAULTS;
    snprintf(settings.device, sizeof settings.device, "%s", device);
    kv_sound_place place = { .connector = "HDMI-A-1", .mode_sets = 1 };
    kvga_mixer *mixer = kvga_mixer_create(NULL);
    kvga_mixer_play_tone(mixer, &(kvga_tone){ .length_ms = TONE_MS }, NULL);
    int64_t start_ns = kv_now_ns();
    kv_sound_output *output = kv_sound_output_open(mixer, &settings, &place, NULL);
    for (; kvga_mixer_playing(mixer, KVGA_VOICE_EFFECTS); usleep(1000))
        kv_sound_output_update(output, &place, &(kvga_logger){ note_message });
    ck_assert_int_ge((kv_now_ns() - start_ns) / NS_PER_MS, TONE_MS / 3);
    kv_sound_output_close(output);
    kvga_mixer_destroy(mixer);
    ck_assert_int_eq(ftell(stderr), 0);
}

START_TEST(a_device_gets_the_mix)
{
    play_a_tone_on("tape");
    ck_assert_str_eq(last_message, "sound plays on tape, with a buffer of 24 ms");

    static int16_t expected[TONE_MS * KVGA_MIXER_RATE / 1000 * 2];
    kvga_mixer *mixer = kvga_mixer_create(NULL);
    kvga_mixer_play_tone(mixer, &(kvga_tone){ .length_ms = TONE_MS }, NULL);
    kvga_mixer_render(mixer, expected, KV_COUNT(expected) / 2);
    kvga_mixer_destroy(mixer);
    size_t size;
    uint8_t *tape = kv_file_read(scratch_path("tape"), KVGA_SOUND_MAX_FILE, &size, NULL);
    ck_assert(size >= sizeof expected && !memcmp(tape, expected, sizeof expected));
    free(tape);
}
END_TEST

START_TEST(a_missing_device_is_one_warning)
{
    play_a_tone_on("absent");
    ck_assert_int_eq(warnings, 1);
    ck_assert_ptr_nonnull(strstr(last_message, "no sound: cannot open the sound device absent"));
}
END_TEST

START_TEST(asking_for_no_sound_is_no_warning)
{
    play_a_tone_on("none");
    ck_assert_str_eq(last_message, "");
}
END_TEST

START_TEST(hdmi_sound_is_opened_again_after_each_mode_set)
{
    define_tape();
    kv_sound_settings settings = KV_SOUND_DEFAULTS;
    strcpy(settings.device, "tape");
    kv_sound_place place = { .connector = "HDMI-A-1", .mode_sets = 1 };
    kvga_mixer *mixer = kvga_mixer_create(NULL);
    kv_sound_output *output = kv_sound_output_open(mixer, &settings, &place, NULL);
    for (; place.mode_sets <= 3; place.mode_sets++) {
        for (last_message[0] = '\0'; !last_message[0]; usleep(1000))
            kv_sound_output_update(output, &place, &(kvga_logger){ note_message });
        ck_assert_ptr_nonnull(strstr(last_message, "sound plays on tape"));
    }
    kv_sound_output_close(output);
    kvga_mixer_destroy(mixer);
}
END_TEST

START_TEST(hdmi_sound_waits_for_the_first_picture)
{
    define_tape();
    kv_sound_settings settings = KV_SOUND_DEFAULTS;
    strcpy(settings.device, "tape");
    kv_sound_place place = { .connector = "HDMI-A-1" };
    kvga_logger logger = { note_message };
    kvga_mixer *mixer = kvga_mixer_create(NULL);
    kv_sound_output *output = kv_sound_output_open(mixer, &settings, &place, NULL);
    kv_sound_output_update(output, &place, &logger);
    usleep(TONE_MS * 1000);
    ck_assert_int_lt(access(scratch_path("tape"), F_OK), 0);

    place.mode_sets++;
    for (; !last_message[0]; usleep(1000))
        kv_sound_output_update(output, &place, &logger);
    ck_assert_int_eq(access(scratch_path("tape"), F_OK), 0);
    kv_sound_output_close(output);
    kvga_mixer_destroy(mixer);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, hdmi_sound_waits_for_the_first_picture);
    tcase_add_test(tests, hdmi_sound_is_opened_again_after_each_mode_set);
    tcase_add_test(tests, a_device_gets_the_mix);
    tcase_add_test(tests, a_missing_device_is_one_warning);
    tcase_add_test(tests, asking_for_no_sound_is_no_warning);
}
