/* SDL2, loaded when a window is opened. It brings some fifty libraries that a kiosk never needs. */
#pragma once

#include <SDL.h>

#include "os/library.h"

#define KV_SDL_FUNCTIONS(X)                                                                        \
    X(SDL_, CreateWindow)                                                                          \
    X(SDL_, DestroyWindow)                                                                         \
    X(SDL_, GetDisplayUsableBounds)                                                                \
    X(SDL_, GetError)                                                                              \
    X(SDL_, GetWindowFlags)                                                                        \
    X(SDL_, GetWindowSize)                                                                         \
    X(SDL_, GetWindowSurface)                                                                      \
    X(SDL_, HideWindow)                                                                            \
    X(SDL_, InitSubSystem)                                                                         \
    X(SDL_, PollEvent)                                                                             \
    X(SDL_, QuitSubSystem)                                                                         \
    X(SDL_, SetHint)                                                                               \
    X(SDL_, SetRelativeMouseMode)                                                                  \
    X(SDL_, SetWindowFullscreen)                                                                   \
    X(SDL_, SetWindowTitle)                                                                        \
    X(SDL_, ShowCursor)                                                                            \
    X(SDL_, ShowWindow)                                                                            \
    X(SDL_, UpdateWindowSurfaceRects)

typedef struct kv_sdl {
    KV_SDL_FUNCTIONS(KV_LIBRARY_POINTER)
} kv_sdl;

bool kv_sdl_load(kv_sdl *sdl, kvga_error *error);
