/* In place of opl.c, in a build without libadplug. */
#include "app/sound/opl.h"
#include "base/error.h"

static void *refuse(kvga_error *error)
{
    kv_error_set(error, KVGA_ERROR_UNSUPPORTED, "this build has no OPL chip (-Dadplug)");
    return NULL;
}

kv_chip *kv_opl_create(kvga_error *error)
{
    return refuse(error);
}

kvga_sound *kvga_sound_from_fm(const void *data, size_t size, const kvga_fm_desc *desc,
                               kvga_error *error)
{
    (void)data;
    (void)size;
    (void)desc;
    return refuse(error);
}
