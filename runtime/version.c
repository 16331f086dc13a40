#include <kmsvga/version.h>

int kvga_version(void)
{
    return KVGA_VERSION;
}
