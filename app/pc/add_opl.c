/* Apart from the rest, so that only a program which calls this is noted as needing libadplug. */
#include "app/pc/pc.h"
#include "app/sound/opl.h"

bool kvga_pc_add_opl(kvga_pc *pc, kvga_error *error)
{
    if (pc->adlib.chip)
        return true;
    pc->adlib.chip = kv_opl_create(error);
    if (pc->adlib.chip)
        kv_pc_start_chip(pc, pc->adlib.chip, KVGA_VOICE_OPL);
    return pc->adlib.chip;
}
