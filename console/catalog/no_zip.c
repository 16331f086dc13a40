#include "console/catalog/zip.h"

static bool refuse(const zip_reader *zip, kvga_error *error)
{
    return kv_fail(error, KVGA_ERROR_UNSUPPORTED,
                   "%s: unpack it first: this kmsvga was built without minizip", zip->path);
}

bool zip_open(zip_reader *zip, const char *path, kvga_error *error)
{
    *zip = (zip_reader){ .path = path };
    return refuse(zip, error);
}

void zip_close(zip_reader *zip)
{
    (void)zip;
}

bool zip_next(zip_reader *zip)
{
    return refuse(zip, &zip->fault);
}

bool zip_extract(zip_reader *zip, int file, kvga_error *error)
{
    (void)file;
    return refuse(zip, error);
}
