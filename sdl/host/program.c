#include "sdl/host/program.h"

#include <fcntl.h>
#include <signal.h>
#include <spawn.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

#include "app/signals.h"
#include "base/path.h"
#include "base/text.h"

/* These are on neither root's PATH nor a service's. */
static const char *const games_folders[] = { "/usr/local/games", "/usr/games" };

static bool make_link(sdl_program *self, kvga_error *error)
{
    self->memory = memfd_create("kmsvga-sdl", MFD_CLOEXEC);
    void *memory = MAP_FAILED;
    if (self->memory >= 0 && ftruncate(self->memory, sizeof(sdl_link)) == 0)
        memory = mmap(NULL, sizeof(sdl_link), PROT_READ | PROT_WRITE, MAP_SHARED, self->memory, 0);
    if (memory == MAP_FAILED)
        return kv_fail_errno(error, "cannot share memory with %s", self->name);
    self->link = memory;

    pthread_mutexattr_t kind;
    pthread_mutexattr_init(&kind);
    pthread_mutexattr_setpshared(&kind, PTHREAD_PROCESS_SHARED);
    pthread_mutexattr_setrobust(&kind, PTHREAD_MUTEX_ROBUST);
    pthread_mutex_init(&self->link->lock, &kind);
    pthread_mutexattr_destroy(&kind);
    sem_init(&self->link->sound_bell, true, 0);
    return true;
}

/* By name, since a script in between may close what it inherits. Bound to an address with no name
 * in it, a socket is given one. */
static bool listen_for_layer(sdl_program *self, kvga_error *error)
{
    struct sockaddr_un address = { .sun_family = AF_UNIX };
    socklen_t room = sizeof address;
    self->listener = socket(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC | SOCK_NONBLOCK, 0);
    if (self->listener < 0 ||
        bind(self->listener, (struct sockaddr *)&address, sizeof address.sun_family) < 0 ||
        getsockname(self->listener, (struct sockaddr *)&address, &room) < 0 ||
        listen(self->listener, SOMAXCONN) < 0)
        return kv_fail_errno(error, "cannot listen for %s", self->name);
    memcpy(self->socket_name, address.sun_path + 1, sizeof address.sun_path - 1);
    return true;
}

/* Ours come first. They stay out of our own environment, where a window's SDL would see them. */
static char **make_environment(char *const added[2], kvga_error *error)
{
    size_t count = 0;
    while (environ[count])
        count++;
    char **list = kv_allocate(2 + count + 1, sizeof *list, error);
    if (!list)
        return NULL;
    char **end = list;
    *end++ = added[0];
    *end++ = added[1];
    for (char **variable = environ; *variable; variable++)
        if (!kv_text_starts_with(kv_bytes_of(*variable), LINK_LAYER_VARIABLE "=") &&
            !kv_text_starts_with(kv_bytes_of(*variable), LINK_SOCKET_VARIABLE "="))
            *end++ = *variable;
    return list;
}

static bool spawn(sdl_program *self, char **arguments, const char *folder, char **environment,
                  kvga_error *error)
{
    char path[PATH_MAX];
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_addchdir_np(&actions, folder);
    int failure = posix_spawnp(&self->child, self->name, &actions, NULL, arguments, environment);
    for (size_t i = 0; i < KV_COUNT(games_folders); i++)
        if (failure == ENOENT && !strchr(self->name, '/') &&
            kv_path_format(path, NULL, "%s/%s", games_folders[i], self->name))
            failure = posix_spawn(&self->child, path, &actions, NULL, arguments, environment);
    posix_spawn_file_actions_destroy(&actions);
    if (!failure)
        return true;
    self->child = 0;
    errno = failure;
    return kv_fail_errno(error, "cannot run %s", self->name);
}

bool sdl_program_start(sdl_program *self, const char *layer, char **arguments, const char *folder,
                       kvga_error *error)
{
    *self = (sdl_program){ arguments[0], .memory = -1, .listener = -1, .socket = -1 };
    if (!make_link(self, error) || !listen_for_layer(self, error))
        return false;
    char layer_variable[sizeof LINK_LAYER_VARIABLE + PATH_MAX];
    char socket_variable[sizeof LINK_SOCKET_VARIABLE + sizeof self->socket_name];
    snprintf(layer_variable, sizeof layer_variable, LINK_LAYER_VARIABLE "=%s", layer);
    snprintf(socket_variable, sizeof socket_variable, LINK_SOCKET_VARIABLE "=%s",
             self->socket_name);
    char **environment = make_environment((char *[]){ layer_variable, socket_variable }, error);
    signal(SIGCHLD, SIG_DFL); /* If it is ignored, the status is lost. */
    bool ok = environment && spawn(self, arguments, folder, environment, error);
    free(environment);
    return ok;
}

static void hang_up(sdl_program *self)
{
    if (sdl_program_has_screen(self))
        close(self->socket);
    self->socket = -1;
    self->player = 0;
}

void sdl_program_finish(sdl_program *self)
{
    hang_up(self);
    if (self->listener >= 0)
        close(self->listener);
    if (self->link)
        munmap(self->link, sizeof *self->link);
    if (self->memory >= 0)
        close(self->memory);
}

void sdl_program_wait(sdl_program *self, int64_t timeout_ns)
{
    if (!sdl_program_has_screen(self)) {
        struct timespec timeout = kv_timespec_of(kv_max64(timeout_ns, 0));
        ppoll(&(struct pollfd){ .fd = self->listener, .events = POLLIN }, 1, &timeout, NULL);
    } else if (!link_wait(self->socket, timeout_ns)) {
        hang_up(self);
    }
    if (!self->child || waitpid(self->child, &self->status, WNOHANG) <= 0)
        return;
    /* A fork of it may still hold the socket. */
    if (self->player == self->child)
        hang_up(self);
    self->child = 0;
}

bool sdl_program_knocks(const sdl_program *self)
{
    struct pollfd door = { .fd = self->listener, .events = POLLIN };
    return !sdl_program_has_screen(self) && poll(&door, 1, 0) > 0;
}

/* Anyone may connect to an abstract socket, and the link carries every key that is pressed. */
bool sdl_program_admit(sdl_program *self)
{
    struct ucred peer;
    socklen_t size = sizeof peer;
    self->socket = accept4(self->listener, NULL, NULL, SOCK_CLOEXEC);
    if (getsockopt(self->socket, SOL_SOCKET, SO_PEERCRED, &peer, &size) < 0 ||
        peer.uid != geteuid()) {
        hang_up(self);
        return false;
    }
    self->player = peer.pid;
    return true;
}

void sdl_program_greet(const sdl_program *self)
{
    alignas(struct cmsghdr) char control[CMSG_SPACE(sizeof self->memory)] = { 0 };
    struct msghdr message = {
        .msg_iov = &(struct iovec){ (char[]){ 0 }, 1 },
        .msg_iovlen = 1,
        .msg_control = control,
        .msg_controllen = sizeof control,
    };
    struct cmsghdr *header = (struct cmsghdr *)control;
    header->cmsg_len = CMSG_LEN(sizeof self->memory);
    header->cmsg_level = SOL_SOCKET;
    header->cmsg_type = SCM_RIGHTS;
    memcpy(CMSG_DATA(header), &self->memory, sizeof self->memory);
    sendmsg(self->socket, &message, MSG_NOSIGNAL);
}

bool sdl_program_needs_attention(const sdl_program *self)
{
    return sdl_program_has_ended(self) || kv_signals_arrived() || sdl_program_knocks(self);
}

int64_t sdl_program_cpu_ns(const sdl_program *self)
{
    clockid_t clock;
    struct timespec used = { 0 };
    if (self->player > 0 && clock_getcpuclockid(self->player, &clock) == 0)
        clock_gettime(clock, &used);
    return (int64_t)used.tv_sec * KV_NS_PER_SECOND + used.tv_nsec;
}

void sdl_program_signal(const sdl_program *self, int signal)
{
    if (self->player > 0 && self->player != self->child)
        kill(self->player, signal);
    if (self->child)
        kill(self->child, signal);
}
