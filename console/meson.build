# libretro.h has no pkg-config file, and Debian keeps it in a folder of its own.
libretro = dependency('', required: false)
libretro_folder = meson.get_external_property('sys_root', '') + '/usr/include/libretro-common'
foreach flags : get_option('retro').disabled() ? [] : [[], ['-idirafter', libretro_folder]]
  if cc.has_header_symbol('libretro.h', 'RETRO_ENVIRONMENT_GET_SAVESTATE_CONTEXT', args: flags)
    libretro = declare_dependency(compile_args: flags)
    break
  endif
endforeach
have_retro = get_option('retro').require(
  libretro.found(),
  error_message: 'kmsvga retro needs libretro.h, which Debian has in retroarch-dev',
).allowed()
summary('retro', have_retro, section: 'Features', bool_yn: true)

console_sources = files('elf_file.c', 'installed.c')
console_deps = [internal_dep, cjson, libretro, minizip, gamelist_expat, utf8proc]
foreach part : ['catalog', 'ui', 'launcher', 'retro', 'image']
  subdir(part)
endforeach

# The kmsvga command and the tests link it.
console_dep = declare_dependency(
  link_with: static_library(
    'console',
    console_sources,
    dependencies: console_deps,
    implicit_include_directories: false,
  ),
  dependencies: console_deps,
)
