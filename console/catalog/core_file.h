/* A core's file, judged by its ELF header. */
#pragma once

#include "base/error.h"

#define CORE_SUFFIX "_libretro.so"

/* The CPU that it is for, as <elf.h> numbers it; EM_NONE if it is no program or library. */
uint16_t core_file_machine(const char *path);
uint16_t core_own_machine(void);

/* Whether the file is a shared object for this program's CPU; the error says what else it is. */
bool core_file_check(const char *path, kvga_error *error);
