/* The layer, which SDL loads into a program. SDL draws and mixes as ever, on drivers that lead
 * nowhere, and the layer carries the results to `kmsvga run` and brings input back.
 *
 * A program may have SDL 1.2's functions under the same names, so SDL 2 is called only through
 * `sdl`. Each part puts the functions that it replaces into `hooks`. */
#pragma once

#include "sdl/layer/functions.h"
#include "sdl/link.h"

/* session.c */

/* NULL until the program first starts video, sound or joysticks. It then stays. */
extern sdl_link *shared;

void session_hook(sdl_functions *hooks);

/* Starts a part of SDL that SDL would start by itself, unseen. */
bool session_need(Uint32 subsystem);
bool session_is_open(void);
void session_nudge(void);

/* Returns within a tick. */
void session_wait(void);

bool session_is_ending(void);

/* Once the host has ended, this sends SDL_QUIT now and then, and at last calls exit. */
void session_heed_ending(void);

/* pace.c */

typedef enum update_kind {
    UPDATE_PART, /* Of rectangles that the program named. */
    UPDATE_WHOLE,
    UPDATE_SYNCED, /* Whole, and the program has asked for vsync. */
} update_kind;

void pace_hook(sdl_functions *hooks);
void pace_note_poll(void);
void pace_begin_nap(void);
void pace_end_nap(void);

/* Round each update of the picture. Either may wait for the host. */
void pace_before_update(update_kind kind);
void pace_after_update(update_kind kind, bool changed_much);

/* It goes up whenever the program draws or sleeps. */
unsigned pace_turn(void);

/* picture.c */

typedef struct picture {
    const void *pixels;
    int w, h, pitch;
    Uint32 format;
    SDL_Rect area; /* Where it lies in the window. */
} picture;

void picture_hook(sdl_functions *hooks);
picture picture_of(const SDL_Surface *surface, SDL_Rect area);

/* Makes sure that a scratch surface is of that size. Its format never changes. */
bool picture_have_surface(SDL_Surface **surface, int w, int h, Uint32 format);

/* With no rectangles, all of it. */
void picture_show(const picture *source, update_kind kind, const SDL_Rect *rects, int count);

/* A blit to this memory fills a texture. */
void picture_note_lock(const void *pixels);

/* From a picture of that size to the window, and from the window to the last picture. */
kvga_point picture_to_window(kvga_point point, int w, int h);
kvga_point picture_from_window(kvga_point point);

/* display.c */

void display_hook(sdl_functions *hooks);

/* A full-screen window keeps the size that was asked for, unless the program has measured the
 * desktop. That one may lay its picture out by the mode, so it gets the one that SDL would choose.
 */
SDL_Point display_full_screen_size(SDL_Point asked, Uint32 flags);

/* window.c */

void window_hook(sdl_functions *hooks);
void window_forget(void);
SDL_Window *window_create(const char *title, int x, int y, int w, int h, Uint32 flags);

/* The one that is shown and has the input. It may be NULL, and then its ID is 0. */
SDL_Window *window_in_front(void);
Uint32 window_id(void);

/* Whether what it draws is to be shown. */
bool window_is_seen(SDL_Window *window);
void window_show_surface(SDL_Window *window, update_kind kind, const SDL_Rect *rects, int count);

/* Whether the program has the surface, and so may draw on it behind the renderer's back. */
bool window_surface_is_out(void);

/* Shrinks the window to the renderer's logical size, so that SDL scales nothing. */
void window_fit(SDL_Window *window, int logical_w, int logical_h);

/* gamma.c */

void gamma_hook(sdl_functions *hooks);

/* Each window starts with ramps that change nothing. */
void gamma_reset(void);

/* renderer.c */

void renderer_hook(sdl_functions *hooks);

/* deferred.c */

void deferred_hook(sdl_functions *hooks);

/* Carries out the drawing that has been put off, or drops it. */
void deferred_settle(void);
void deferred_forget(SDL_Renderer *renderer);

/* If the frame is one texture and nothing else, shows that as it is. */
bool deferred_show(SDL_Renderer *renderer, update_kind kind);

/* events.c */

void events_hook(sdl_functions *hooks);
void events_pump(void);

/* Unless the program has turned its type off. */
void events_push(SDL_Event *event);

/* keyboard.c */

void keyboard_take(const link_event *event);

/* mouse.c */

void mouse_hook(sdl_functions *hooks);
void mouse_take(const link_event *event);

/* cursor.c */

void cursor_hook(sdl_functions *hooks);

/* joysticks.c */

void joysticks_hook(sdl_functions *hooks);
void joysticks_take(const link_event *event);
void joysticks_note_controllers(void);

/* Attaches and detaches SDL's joysticks to match the players. */
void joysticks_seat(void);

/* audio.c */

void audio_hook(sdl_functions *hooks);
void audio_close_all(void);
void audio_quit_subsystem(void);
