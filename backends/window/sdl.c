#include "backends/window/sdl.h"

/* It has no KV_LIBRARY_NOTE: a boot image never opens a window. */
bool kv_sdl_load(kv_sdl *sdl, kvga_error *error)
{
    kv_library library = { "libSDL2-2.0.so.0", KV_SDL_FUNCTIONS(KV_LIBRARY_NAME), sdl };
    return kv_library_load(&library, error) ||
           kv_fail_in(error, "a window needs SDL2 (libsdl2-2.0-0)");
}
