/* The link to the host, which lasts from SDL_Init to SDL_Quit. */
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <sys/un.h>
#include <unistd.h>

#include "sdl/layer/layer.h"

enum {
    OUR_SUBSYSTEMS = SDL_INIT_VIDEO | SDL_INIT_AUDIO | SDL_INIT_JOYSTICK | SDL_INIT_GAMECONTROLLER,
    ASKING_MS = 100, /* Some programs ask "Are you sure?", and take a second SDL_QUIT for a yes. */
    GLANCE_MS = 250,
};

sdl_link *shared;

static atomic_int host = -1;
static atomic_bool host_is_gone;
static char layer_path[PATH_MAX], socket_name[sizeof(struct sockaddr_un)];

static void keep_variable(const char *name, char *value, size_t size)
{
    const char *set = getenv(name);
    if (set)
        snprintf(value, size, "%s", set);
}

/* What the program starts while it has the screen is no business of ours. What it starts after
 * SDL_Quit, as a menu of games does, may have the screen next. */
static void offer_to_children(bool offered)
{
    if (offered) {
        setenv(LINK_LAYER_VARIABLE, layer_path, true);
        setenv(LINK_SOCKET_VARIABLE, socket_name, true);
    } else {
        unsetenv(LINK_LAYER_VARIABLE);
        unsetenv(LINK_SOCKET_VARIABLE);
    }
}

static int receive_descriptor(int socket)
{
    int descriptor = -1;
    char greeting;
    alignas(struct cmsghdr) char control[CMSG_SPACE(sizeof descriptor)];
    struct msghdr message = {
        .msg_iov = &(struct iovec){ &greeting, 1 },
        .msg_iovlen = 1,
        .msg_control = control,
        .msg_controllen = sizeof control,
    };
    if (TEMP_FAILURE_RETRY(recvmsg(socket, &message, MSG_CMSG_CLOEXEC)) <= 0)
        return -1;
    const struct cmsghdr *header = CMSG_FIRSTHDR(&message);
    if (header && header->cmsg_type == SCM_RIGHTS)
        memcpy(&descriptor, CMSG_DATA(header), sizeof descriptor);
    return descriptor;
}

static bool join(int socket)
{
    struct sockaddr_un address = { .sun_family = AF_UNIX };
    size_t length = strnlen(socket_name, sizeof address.sun_path - 1);
    memcpy(address.sun_path + 1, socket_name, length);
    socklen_t size = offsetof(struct sockaddr_un, sun_path) + 1 + length;
    if (TEMP_FAILURE_RETRY(connect(socket, (struct sockaddr *)&address, size)) < 0)
        return false;
    int memory = receive_descriptor(socket);
    if (memory < 0)
        return false;
    struct stat file;
    if (!shared && fstat(memory, &file) == 0 && file.st_size == sizeof *shared) {
        void *mapped = mmap(NULL, sizeof *shared, PROT_READ | PROT_WRITE, MAP_SHARED, memory, 0);
        shared = mapped == MAP_FAILED ? NULL : mapped;
    }
    close(memory);
    return shared;
}

/* As hints, these reach no child. The dummy video driver would mute the console's keyboard. */
static void choose_drivers(void)
{
    static const char *const hints[][2] = {
        { SDL_HINT_VIDEODRIVER, "offscreen" },
        { SDL_HINT_AUDIODRIVER, "dummy" },
        { SDL_HINT_RENDER_DRIVER, "software" },
        { SDL_HINT_RENDER_BATCHING, "0" },
        { SDL_HINT_FRAMEBUFFER_ACCELERATION, "0" },
        /* The host reads the pads, so SDL is to see none but those that the layer makes. */
        { SDL_HINT_GAMECONTROLLER_IGNORE_DEVICES_EXCEPT, "0xffff/0xffff" },
        { SDL_HINT_JOYSTICK_HIDAPI, "0" },
        { "SDL_JOYSTICK_DISABLE_UDEV", "1" },
        { SDL_HINT_JOYSTICK_ALLOW_BACKGROUND_EVENTS, "1" },
        /* The launcher and systemd signal the program too, which must live to save. */
        { SDL_HINT_NO_SIGNAL_HANDLERS, "0" },
    };
    for (size_t i = 0; i < KV_COUNT(hints); i++)
        sdl.SetHintWithPriority(hints[i][0], hints[i][1], SDL_HINT_OVERRIDE);
}

static bool open_session(void)
{
    choose_drivers();
    if (session_is_open())
        return true;
    keep_variable(LINK_LAYER_VARIABLE, layer_path, sizeof layer_path);
    keep_variable(LINK_SOCKET_VARIABLE, socket_name, sizeof socket_name);
    int end = socket(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0);
    if (!join(end)) {
        close(end);
        sdl.SetError("kmsvga run has ended");
        return false;
    }
    host_is_gone = false;
    host = end;
    offer_to_children(false);
    return true;
}

static int init(Uint32 subsystems)
{
    if ((subsystems & OUR_SUBSYSTEMS) && !open_session())
        return -1;
    /* Rumble goes through the joysticks. SDL's own search for motors fails without udev. */
    int result = sdl.InitSubSystem(subsystems & ~SDL_INIT_HAPTIC);
    if (subsystems & SDL_INIT_HAPTIC)
        sdl.InitSubSystem(SDL_INIT_HAPTIC);
    joysticks_seat();
    return result;
}

static int init_video(const char *driver)
{
    (void)driver;
    return open_session() ? sdl.VideoInit(NULL) : -1;
}

static int init_audio(const char *driver)
{
    (void)driver;
    return open_session() ? sdl.AudioInit(NULL) : -1;
}

static void quit_audio(void)
{
    audio_close_all();
    sdl.AudioQuit();
}

static void quit_video(void)
{
    window_forget();
    sdl.VideoQuit();
}

static void quit_some(Uint32 subsystems)
{
    if (subsystems & SDL_INIT_AUDIO)
        audio_quit_subsystem();
    sdl.QuitSubSystem(subsystems & ~SDL_INIT_AUDIO);
    if (!sdl.WasInit(SDL_INIT_VIDEO))
        window_forget();
}

static void quit(void)
{
    audio_close_all();
    window_forget();
    sdl.Quit();
    if (!session_is_open())
        return;
    close(atomic_exchange(&host, -1));
    offer_to_children(true);
}

/* Some programs do without pictures or sound when they hear SDL's own names. */
static const char *video_driver(void)
{
    return sdl.GetCurrentVideoDriver() ? "kmsvga" : NULL;
}

static const char *audio_driver(void)
{
    return sdl.GetCurrentAudioDriver() ? "kmsvga" : NULL;
}

void session_hook(sdl_functions *hooks)
{
    hooks->Init = init;
    hooks->InitSubSystem = init;
    hooks->VideoInit = init_video;
    hooks->AudioInit = init_audio;
    hooks->Quit = quit;
    hooks->QuitSubSystem = quit_some;
    hooks->VideoQuit = quit_video;
    hooks->AudioQuit = quit_audio;
    hooks->GetCurrentVideoDriver = video_driver;
    hooks->GetCurrentAudioDriver = audio_driver;
}

bool session_need(Uint32 subsystem)
{
    return sdl.WasInit(subsystem) || init(subsystem) == 0;
}

bool session_is_open(void)
{
    return host >= 0;
}

void session_nudge(void)
{
    link_nudge(host);
}

static void wait_for_host(int64_t timeout_ns)
{
    if (!link_wait(host, timeout_ns))
        host_is_gone = true;
}

void session_wait(void)
{
    wait_for_host(LINK_TICK_NS);
}

bool session_is_ending(void)
{
    return session_is_open() && (shared->is_ending || host_is_gone);
}

void session_heed_ending(void)
{
    static _Thread_local Uint64 glanced_ms, first_asked_ms, last_asked_ms;
    static atomic_flag is_exiting = ATOMIC_FLAG_INIT;
    Uint64 now_ms = kv_now_ns() / KV_NS_PER_MS;
    if (now_ms - glanced_ms >= GLANCE_MS) {
        glanced_ms = now_ms;
        wait_for_host(0);
    }
    if (!session_is_ending() || now_ms - last_asked_ms < ASKING_MS)
        return;
    last_asked_ms = now_ms;
    if (!first_asked_ms)
        first_asked_ms = now_ms;
    if (now_ms - first_asked_ms >= LINK_PARTING_MS && !atomic_flag_test_and_set(&is_exiting))
        exit(EXIT_SUCCESS);
    events_push(&(SDL_Event){ .type = SDL_QUIT });
}
