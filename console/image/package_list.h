/* The installed packages, by dpkg's file "status", and which of them an image needs. */
#pragma once

#include "base/array.h"
#include "base/bytes.h"

typedef struct package_record {
    kv_bytes name, architecture, section, status, depends, provides;
    bool is_named, is_needed;
} package_record;

typedef KV_ARRAY(package_record) package_list;

/* The records point into the text. It fails only for want of memory. */
bool package_list_parse(package_list *packages, kv_bytes text);

/* Marks a package as named. False if it is not installed. */
bool package_list_name(const package_list *packages, const char *name);

/* Marks all that the named ones depend on as needed. Of alternatives, a named one is preferred. */
void package_list_resolve(const package_list *packages);
