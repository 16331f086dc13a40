/* The program that is run, and the link to whichever of its processes has started SDL. */
#pragma once

#include <sys/un.h>

#include "base/error.h"
#include "sdl/link.h"

typedef struct sdl_program {
    const char *name;
    sdl_link *link;
    int memory, listener;
    char socket_name[sizeof(struct sockaddr_un)];

    pid_t child; /* 0 once it has ended, with this status. */
    int status;
    int socket; /* -1 while no process has the screen. */
    pid_t player;
} sdl_program;

/* Finish it even if this fails. */
bool sdl_program_start(sdl_program *self, const char *layer, char **arguments, const char *folder,
                       kvga_error *error);
void sdl_program_finish(sdl_program *self);

/* Sleeps until something happens, at the most for that long. */
void sdl_program_wait(sdl_program *self, int64_t timeout_ns);

/* Whether a process has started SDL, and waits to be let in. One has the screen at a time. */
bool sdl_program_knocks(const sdl_program *self);

/* Takes that process on. It goes on waiting until it is greeted. */
bool sdl_program_admit(sdl_program *self);
void sdl_program_greet(const sdl_program *self);

static inline bool sdl_program_has_screen(const sdl_program *program)
{
    return program->socket >= 0;
}

static inline bool sdl_program_has_ended(const sdl_program *program)
{
    return !program->child && !sdl_program_has_screen(program);
}

/* Whether it has ended or knocks, or a signal has come for us. */
bool sdl_program_needs_attention(const sdl_program *self);

/* Of the process that has the screen; 0 if that cannot be told. */
int64_t sdl_program_cpu_ns(const sdl_program *self);

void sdl_program_signal(const sdl_program *self, int signal);
