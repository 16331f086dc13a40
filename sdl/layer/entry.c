/* SDL calls this in place of filling its own table, when SDL_DYNAMIC_API names the layer. Unlike a
 * preloaded library, that also catches sdl12-compat, which finds SDL 2 with dlsym. */
#include <dlfcn.h>

#include "sdl/layer/layer.h"

typedef Sint32 entry_function(Uint32 version, void *table, Uint32 size);
typedef void (*slot)(void);

__attribute__((visibility("default"))) entry_function SDL_DYNAPI_entry;

sdl_functions sdl;

static bool fill_with_originals(Uint32 version, void *table, Uint32 size)
{
    void *library = dlopen("libSDL2-2.0.so.0", RTLD_LAZY);
    entry_function *entry = library ? (entry_function *)dlsym(library, "SDL_DYNAPI_entry") : NULL;
    return entry && entry(version, table, size) == 0;
}

Sint32 SDL_DYNAPI_entry(Uint32 version, void *table, Uint32 size)
{
    static void (*const parts[])(sdl_functions *) = {
        session_hook,   pace_hook,     picture_hook, display_hook, window_hook,
        renderer_hook,  deferred_hook, events_hook,  mouse_hook,   cursor_hook,
        joysticks_hook, audio_hook,    gamma_hook,
    };
    if (size <= LAST_SLOT * sizeof(slot) || !fill_with_originals(version, table, size))
        return -1;
    slot *slots = table;

#define READ(name, number) sdl.name = (__typeof__(sdl.name))slots[number];
    SDL_FUNCTIONS(READ)
    sdl_functions hooks = sdl;
    for (size_t i = 0; i < KV_COUNT(parts); i++)
        parts[i](&hooks);
#define WRITE(name, number) slots[number] = (slot)hooks.name;
    SDL_FUNCTIONS(WRITE)
    return 0;
}
