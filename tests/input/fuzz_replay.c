#include "input/replay/replay.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    kvga_error error;
    kv_replay *replay = kv_replay_parse(data, size, &error);
    kvga_input input;
    for (int tick = 0; replay && tick < 100 && kv_replay_next(replay, &input); tick++)
        continue;
    if (replay)
        kv_replay_read_save(replay, "scores", NULL);
    kv_replay_close(replay);
    return 0;
}
