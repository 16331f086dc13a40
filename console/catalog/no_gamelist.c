#include "console/catalog/gamelist.h"

int gamelist_read(FILE *file, record_visitor *visit, void *user)
{
    (void)file, (void)visit, (void)user;
    return -1;
}
