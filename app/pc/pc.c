/* Making the PC, and joining it to the app. */
#include "app/pc/pc.h"

#include <stdlib.h>

static void begin_tick(void *user)
{
    kvga_pc *pc = user;
    kv_pc_measure_tick(pc);
    if (pc->app->running)
        kv_pc_take_keys(pc, &pc->app->input);
}

static void close_pc(void *user)
{
    kvga_pc *pc = user;
    kvga_sound_destroy((kvga_sound *)pc->speaker);
    kvga_sound_destroy((kvga_sound *)pc->adlib.chip);
    free(pc);
}

kvga_pc *kvga_app_pc(kvga_app *app, kvga_error *error)
{
    if (app->pc.self)
        return app->pc.self;
    kvga_pc *pc = kv_allocate(1, sizeof *pc, error);
    if (!pc)
        return NULL;
    pc->app = app;
    app->pc = (kv_machine){ pc, kv_pc_end_tick, begin_tick, close_pc };
    if (app->ticks > 0) /* What comes before the first tick takes no time. */
        kv_pc_measure_tick(pc);
    kv_pc_join_bus(pc);
    return pc;
}
