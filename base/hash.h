/* A checksum of bytes. Saves hold it, so it can never change. */
#pragma once

#include <stddef.h>
#include <stdint.h>

/* 64-bit FNV-1a. */
uint64_t kv_fnv1a(const uint8_t *bytes, size_t size);
