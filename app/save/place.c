#include "app/save/place.h"

#include <stdio.h>
#include <string.h>

#include "os/xdg.h"

bool kv_save_escape(char name[KV_SAVE_NAME_SIZE], const char *text, kvga_error *error)
{
    size_t length = 0;
    for (const char *each = text; *each; each++) {
        bool plain = (uint8_t)*each > ' ' && !strchr("%#/\\:*?\"<>|", *each) &&
                     !(each == text && *each == '.');
        length += (size_t)snprintf(name + length, KV_SAVE_NAME_SIZE - length,
                                   plain ? "%c" : "%%%02X", (uint8_t)*each);
        if (length >= KV_SAVE_NAME_SIZE)
            return kv_fail(error, KVGA_ERROR_LIMIT, "\"%s\" is too long to name a save", text);
    }
    return length > 0 || kv_fail(error, KVGA_ERROR_ARGUMENT, "a save needs a name");
}

bool kv_save_place(char folder[PATH_MAX], const char *game, kvga_error *error)
{
    char name[KV_SAVE_NAME_SIZE];
    if (!kv_save_escape(name, game, error))
        return false;
    if (!kv_xdg_path(folder, KV_XDG_STATE, name, error))
        return kv_fail_in(error, "no folder for saves");
    return kv_path_format(folder, error, "%s/", folder);
}
