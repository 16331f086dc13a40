#include "os/library.h"

#include <dlfcn.h>
#include <pthread.h>
#include <string.h>

static bool fill_table(const kv_library *library, kvga_error *error)
{
    void *handle = dlopen(library->soname, RTLD_LAZY);
    if (!handle)
        return kv_fail(error, KVGA_ERROR_NOT_FOUND, "%s is not installed, or is damaged (%s)",
                       library->soname, dlerror());
    char *slot = library->table;
    for (const char *name = library->names; *name; name += strlen(name) + 1) {
        void *function = dlsym(handle, name);
        if (!function)
            return kv_fail(error, KVGA_ERROR_UNSUPPORTED, "%s is too old: it has no %s",
                           library->soname, name);
        memcpy(slot, &function, sizeof function);
        slot += sizeof function;
    }
    return true;
}

bool kv_library_load(kv_library *library, kvga_error *error)
{
    static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
    pthread_mutex_lock(&lock);
    if (!library->loaded)
        library->loaded = fill_table(library, error);
    bool loaded = library->loaded;
    pthread_mutex_unlock(&lock);
    return loaded;
}
