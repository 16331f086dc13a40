/* A libretro core that prints what it is given and told, as lines of "FRAME SUBJECT VALUES". Its
 * content is a list of words, each of which turns on one probe. Its state is a count of frames. B
 * adds one to the battery's memory. */
#include <inttypes.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

#include "core_stub.h"

enum { W = 200, H = 100, FPS = 50, RATE = 48000, PORTS = 2, LINE_SIZE = 256, MAX_DISCS = 4 };
enum { CARD_FRAME = 50, BALLAST_SIZE = 100000, HUGE_STATE = 400000, BLUE = 0x001F };

static int frames;
static struct {
    int age;
    uint8_t battery;
    uint8_t ballast[BALLAST_SIZE];
} state;

#define ASK(request, data) environment(RETRO_ENVIRONMENT_##request, data)

__attribute__((format(printf, 1, 2))) static void say(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    printf("%d ", frames);
    vprintf(format, arguments);
    putchar('\n');
    va_end(arguments);
}

/* Input. */

static void on_key(bool down, unsigned code, uint32_t character, uint16_t modifiers)
{
    say("key %s %u %" PRIu32 " %u", down ? "down" : "up", code, character, modifiers);
}

/* Lists what is not zero, as ID=VALUE. */
static void read_device(const char *name, unsigned device, unsigned index, unsigned ids)
{
    for (unsigned port = 0; port < PORTS; port++) {
        char line[LINE_SIZE] = "";
        for (unsigned id = 0; id < ids; id++) {
            int value = input(port, device, index, id);
            if (value)
                snprintf(line + strlen(line), sizeof line - strlen(line), " %u=%d", id, value);
        }
        if (line[0])
            say("%s%u%s", name, port + 1, line);
    }
}

static void read_input(void)
{
    read_device("pad", RETRO_DEVICE_JOYPAD, 0, RETRO_DEVICE_ID_JOYPAD_R3 + 1);
    if (has("key-state"))
        read_device("keys", RETRO_DEVICE_KEYBOARD, 0, RETROK_LAST + 1);
    if (has("mouse"))
        read_device("mouse", RETRO_DEVICE_MOUSE, 0, RETRO_DEVICE_ID_MOUSE_BUTTON_5 + 1);
    if (has("gun"))
        read_device("gun", RETRO_DEVICE_LIGHTGUN, 0, RETRO_DEVICE_ID_LIGHTGUN_RELOAD + 1);
    if (has("touch")) {
        read_device("touch", RETRO_DEVICE_POINTER, 0, RETRO_DEVICE_ID_POINTER_COUNT + 1);
        read_device("second-touch", RETRO_DEVICE_POINTER, 1, RETRO_DEVICE_ID_POINTER_COUNT);
    }
    if (has("analog")) {
        read_device("left", RETRO_DEVICE_ANALOG, RETRO_DEVICE_INDEX_ANALOG_LEFT, 2);
        read_device("right", RETRO_DEVICE_ANALOG, RETRO_DEVICE_INDEX_ANALOG_RIGHT, 2);
        read_device("pressure", RETRO_DEVICE_ANALOG, RETRO_DEVICE_INDEX_ANALOG_BUTTON, 17);
    }
}

static void declare_ports(void)
{
    static const struct retro_controller_description devices[] = {
        { "Gun", RETRO_DEVICE_SUBCLASS(RETRO_DEVICE_LIGHTGUN, 0) },
        { "Joypad", RETRO_DEVICE_JOYPAD },
        { "Multitap", RETRO_DEVICE_SUBCLASS(RETRO_DEVICE_JOYPAD, 0) },
        { "Keyboard", RETRO_DEVICE_KEYBOARD },
        { 0 },
    };
    ASK(SET_CONTROLLER_INFO,
        ((struct retro_controller_info[]){ { devices, 5 }, { devices, 3 }, { 0 } }));
}

void retro_set_controller_port_device(unsigned port, unsigned device)
{
    say("port %u %#x", port + 1, device);
}

/* Sound: 480 Hz, in helpings that fit no frame. */

static void switch_sound(bool on)
{
    say("sound %s", on ? "on" : "off");
}

static void make_sound(void)
{
    enum { HELPING = 333, PERIOD = 100, PEAK = 8000 };
    static int phase;
    int16_t samples[HELPING][2];
    for (int i = 0; i < HELPING; i++)
        samples[i][0] = samples[i][1] = phase++ % PERIOD < PERIOD / 2 ? PEAK : -PEAK;
    if (!has("mute"))
        play_frames(samples[0], HELPING);
}

/* Discs, for a playlist. */

static unsigned discs = 1, disc_in;
static bool tray_open;

static bool set_tray(bool open)
{
    tray_open = open;
    return true;
}

static bool get_tray(void)
{
    return tray_open;
}

static unsigned get_disc(void)
{
    return disc_in;
}

static bool choose_disc(unsigned index)
{
    if (!tray_open || index >= discs)
        return false;
    disc_in = index;
    say("chose %u", index);
    return true;
}

static unsigned count_discs(void)
{
    return discs;
}

static bool replace_disc(unsigned index, const struct retro_game_info *disc)
{
    say("disc %u %s", index, disc->path);
    return tray_open;
}

static bool add_disc(void)
{
    return ++discs <= MAX_DISCS;
}

/* Questions. */

static void use_files(const struct retro_vfs_interface *vfs)
{
    char text[8] = "";
    int made = vfs->mkdir("made"), again = vfs->mkdir("made");
    say("mkdir %d %d %d", made, again, vfs->mkdir("no/where"));
    struct retro_vfs_file_handle *file = vfs->open("made/a", RETRO_VFS_FILE_ACCESS_WRITE, 0);
    int64_t written = vfs->write(file, "abcdef", 6);
    say("write %s %" PRId64 " %" PRId64, vfs->get_path(file), written, vfs->size(file));
    vfs->close(file);

    file = vfs->open("made/a",
                     RETRO_VFS_FILE_ACCESS_READ_WRITE | RETRO_VFS_FILE_ACCESS_UPDATE_EXISTING, 0);
    int64_t sought = vfs->seek(file, -4, RETRO_VFS_SEEK_POSITION_END);
    vfs->write(file, "C", 1);
    say("seek %" PRId64 " %" PRId64, sought, vfs->tell(file));
    int flushed = vfs->flush(file);
    say("truncate %d %" PRId64, flushed, vfs->truncate(file, 5));
    vfs->seek(file, 1, RETRO_VFS_SEEK_POSITION_START);
    int64_t got = vfs->read(file, text, sizeof text);
    say("read %" PRId64 " %s %d", got, text, vfs->close(file));

    int32_t size = 0;
    int renamed = vfs->rename("made/a", "made/b"), kind = vfs->stat("made/b", &size);
    say("stat %d %d %" PRId32 " %d %d", renamed, kind, size, vfs->stat("made", NULL),
        vfs->stat("made/a", NULL));
    say("refused %d %d", !vfs->open("made", RETRO_VFS_FILE_ACCESS_READ, 0),
        !vfs->open("made/a", RETRO_VFS_FILE_ACCESS_READ, 0));

    vfs->mkdir("made/inner");
    vfs->mkdir("made/.hidden");
    struct retro_vfs_dir_handle *folder = vfs->opendir("made", false);
    while (vfs->readdir(folder))
        say("entry %s %d", vfs->dirent_get_name(folder), vfs->dirent_is_dir(folder));
    vfs->closedir(folder);
    say("remove %d", vfs->remove("made/b"));
}

static void ask_for_files(void)
{
    struct retro_vfs_interface_info future = { 99 }, first = { 1 };
    bool has_future = ASK(GET_VFS_INTERFACE, &future);
    ASK(GET_VFS_INTERFACE, &first);
    say("vfs %d %" PRIu32, has_future, first.required_interface_version);
    use_files(first.iface);
}

#define TELL(request, type, format)                                                                \
    do {                                                                                           \
        type value;                                                                                \
        memset(&value, 1, sizeof value);                                                           \
        if (ASK(request, &value))                                                                  \
            say("fact " #request " " format, value);                                               \
    } while (0)

static void ask_facts(void)
{
    TELL(GET_OVERSCAN, bool, "%d");
    TELL(GET_CAN_DUPE, bool, "%d");
    TELL(GET_INPUT_BITMASKS, bool, "%d");
    TELL(GET_VARIABLE_UPDATE, bool, "%d");
    TELL(GET_LANGUAGE, unsigned, "%u");
    TELL(GET_CORE_OPTIONS_VERSION, unsigned, "%u");
    TELL(GET_DISK_CONTROL_INTERFACE_VERSION, unsigned, "%u");
    TELL(GET_MESSAGE_INTERFACE_VERSION, unsigned, "%u");
    TELL(GET_INPUT_MAX_USERS, unsigned, "%u");
    TELL(GET_PREFERRED_HW_RENDER, unsigned, "%u");
    TELL(GET_SAVESTATE_CONTEXT, int, "%d");
    TELL(GET_INPUT_DEVICE_CAPABILITIES, uint64_t, "%#" PRIx64);
    TELL(GET_TARGET_REFRESH_RATE, float, "%g");
    TELL(GET_LIBRETRO_PATH, const char *, "%s");
    TELL(GET_SYSTEM_DIRECTORY, const char *, "%s");
    TELL(GET_CORE_ASSETS_DIRECTORY, const char *, "%s");
    TELL(GET_SAVE_DIRECTORY, const char *, "%s");

    uint64_t quirks = RETRO_SERIALIZATION_QUIRK_CORE_VARIABLE_SIZE | 1 << 20;
    ASK(SET_SERIALIZATION_QUIRKS, &quirks);
    say("fact quirks %#" PRIx64, quirks);

    struct retro_perf_callback perf;
    struct retro_perf_counter counter = { "probe" };
    ASK(GET_PERF_INTERFACE, &perf);
    perf.perf_register(&counter);
    perf.perf_start(&counter);
    perf.perf_stop(&counter);
    perf.perf_log();
    say("fact perf %d", counter.registered && counter.call_cnt == 1 && perf.get_time_usec() > 0 &&
                            perf.get_perf_counter() >= counter.start && !perf.get_cpu_features());
}

static void ask_pace(void)
{
    struct retro_throttle_state throttle;
    bool fast;
    int wanted;
    ASK(GET_THROTTLE_STATE, &throttle);
    ASK(GET_FASTFORWARDING, &fast);
    ASK(GET_AUDIO_VIDEO_ENABLE, &wanted);
    say("pace %u %g %d %d", throttle.mode, throttle.rate, fast, wanted);
}

static void on_time(retro_usec_t elapsed)
{
    say("time %" PRId64, elapsed);
}

static void send_messages(void)
{
    if (has("old-message"))
        ASK(SET_MESSAGE, (&(struct retro_message){ "An old message", 10 }));
    if (has("screen-message"))
        ASK(SET_MESSAGE_EXT,
            (&(struct retro_message_ext){ "A message that is too long for one line", 200, 2,
                                          RETRO_LOG_WARN, RETRO_MESSAGE_TARGET_OSD }));
    if (has("minor-message"))
        ASK(SET_MESSAGE_EXT, (&(struct retro_message_ext){ "Minor", 9000, 1 }));
    if (has("log-message"))
        ASK(SET_MESSAGE_EXT, (&(struct retro_message_ext){ "For the log", 200, 3, RETRO_LOG_WARN,
                                                           RETRO_MESSAGE_TARGET_LOG }));
}

bool retro_load_game(const struct retro_game_info *game)
{
    say("content %s", game ? game->path : "none");
    FILE *file = game ? fopen(game->path, "r") : NULL;
    if (file) {
        words[fread(words, 1, sizeof words - 1, file)] = '\0';
        fclose(file);
    }
    declare_ports();
    if (has("key-callback"))
        ASK(SET_KEYBOARD_CALLBACK, &(struct retro_keyboard_callback){ on_key });
    if (has("sound"))
        ASK(SET_AUDIO_CALLBACK, (&(struct retro_audio_callback){ make_sound, switch_sound }));
    if (has("time"))
        ASK(SET_FRAME_TIME_CALLBACK, (&(struct retro_frame_time_callback){ on_time, 20000 }));
    if (has("drive"))
        ASK(SET_DISK_CONTROL_INTERFACE,
            (&(struct retro_disk_control_callback){ set_tray, get_tray, get_disc, choose_disc,
                                                    count_discs, replace_disc, add_disc }));
    if (has("turn"))
        ASK(SET_ROTATION, &(unsigned){ 1 });
    if (has("hurry"))
        ASK(SET_FASTFORWARDING_OVERRIDE, (&(struct retro_fastforwarding_override){ 3, true }));
    if (has("forbid"))
        ASK(SET_FASTFORWARDING_OVERRIDE,
            &(struct retro_fastforwarding_override){ .inhibit_toggle = true });
    if (has("files"))
        ask_for_files();
    return true;
}

void retro_run(void)
{
    static uint16_t pixels[H * W];
    frames++;
    state.age++;
    state.battery += input(0, RETRO_DEVICE_JOYPAD, 0, RETRO_DEVICE_ID_JOYPAD_B);
    if (has("card") && frames == CARD_FRAME)
        write_own_file("card");
    if (has("restless"))
        memset(state.ballast, state.age, sizeof state.ballast);
    read_input();
    if (has("pace"))
        ask_pace();
    if (has("strange")) {
        ASK(GET_LED_INTERFACE, &(struct retro_led_interface){ 0 });
        environment(999, NULL);
    }
    if (frames == 1) {
        for (int i = 0; i < H * W; i++)
            pixels[i] = BLUE;
        send_messages();
        if (has("facts"))
            ask_facts();
    }
    show(pixels, W, H, W * sizeof *pixels);
}

void retro_unload_game(void)
{
    say("end %d %d", state.age, state.battery);
}

void retro_reset(void)
{
    state.age = 0;
}

size_t retro_serialize_size(void)
{
    return has("huge") ? HUGE_STATE : sizeof state;
}

bool retro_serialize(void *data, size_t size)
{
    return size >= sizeof state && memcpy(data, &state, sizeof state);
}

bool retro_unserialize(const void *data, size_t size)
{
    return size >= sizeof state && memcpy(&state, data, sizeof state);
}

void *retro_get_memory_data(unsigned id)
{
    return id == RETRO_MEMORY_SAVE_RAM ? &state.battery : NULL;
}

size_t retro_get_memory_size(unsigned id)
{
    return id == RETRO_MEMORY_SAVE_RAM ? sizeof state.battery : 0;
}

void retro_get_system_info(struct retro_system_info *info)
{
    *info = (struct retro_system_info){ "Probe", "1", "probe", .need_fullpath = true };
}

void retro_get_system_av_info(struct retro_system_av_info *info)
{
    *info = (struct retro_system_av_info){ { W, H, W, H, 0 }, { FPS, RATE } };
}

void retro_init(void)
{
}

void retro_set_environment(retro_environment_t callback)
{
    environment = callback;
    ASK(SET_SUPPORT_NO_GAME, &(bool){ true });
}
