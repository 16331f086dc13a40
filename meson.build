project(
  'kmsvga',
  'c',
  version: '0.3.0',
  license: 'MIT',
  meson_version: '>= 1.0.0',
  default_options: ['c_std=c11', 'warning_level=2', 'buildtype=debugoptimized'],
)

cc = meson.get_compiler('c')
fs = import('fs')

add_project_arguments(
  '-D_GNU_SOURCE',
  cc.get_supported_arguments(
    '-Wformat=2',
    '-Wmissing-prototypes',
    '-Wshadow',
    '-Wstrict-prototypes',
    '-Wundef',
    '-Wvla',
    '-Wno-missing-field-initializers', # Zeroed fields are defaults.
    '-fno-semantic-interposition',
  ),
  language: 'c',
)
if get_option('fuzz')
  # The sanitizers keep clang from unrolling some loops, which it then reports.
  add_project_arguments('-fsanitize=fuzzer-no-link', '-Wno-pass-failed', language: 'c')
  add_project_link_arguments('-fsanitize=fuzzer-no-link', language: 'c')
endif

libm = cc.find_library('m', required: false)
libdl = dependency('dl')
threads = dependency('threads')
# The fallback is static, so that what is installed runs from any prefix.
libdrm_options = ['default_library=static', 'tests=false', 'werror=false']
foreach part : ['amdgpu', 'etnaviv', 'freedreno', 'intel', 'man-pages', 'nouveau', 'radeon', 'vc4', 'vmwgfx']
  libdrm_options += part + '=disabled'
endforeach
libdrm = dependency('libdrm', version: '>= 2.4.114', default_options: libdrm_options)
libevdev = dependency('libevdev', version: '>= 1.10')

libpng = dependency('libpng', required: get_option('png'))
giflib = cc.find_library('gif', has_headers: 'gif_lib.h', required: get_option('gif'))
cjson = dependency('libcjson', required: get_option('json'))
zlib = dependency('zlib', required: get_option('gzip'))
tiled = get_option('tiled').require(zlib.found(), error_message: 'Tiled maps need -Dgzip')
expat = dependency('expat', required: tiled)
sdl2 = dependency('sdl2', required: get_option('window'))
sdl_headers = dependency('', required: false)
if get_option('sdl_headers').length() > 0
  sdl_flags = []
  foreach folder : get_option('sdl_headers')
    sdl_flags += ['-idirafter', folder]
  endforeach
  sdl_headers = declare_dependency(compile_args: sdl_flags)
elif sdl2.found() and sdl2.version().version_compare('>= 2.26')
  sdl_headers = sdl2.partial_dependency(compile_args: true, includes: true)
endif
alsa = dependency('alsa', required: get_option('alsa'))
sndfile = dependency('sndfile', required: get_option('sndfile'))
libjpeg = dependency('libjpeg', required: get_option('jpeg'))
libzstd = dependency('libzstd', required: get_option('zstd'))
libxmp = dependency('libxmp', required: get_option('xmp'))
adplug = dependency('adplug', version: '>= 2.3', required: get_option('adplug'))
# Only the kmsvga command links these.
minizip = dependency('minizip', required: get_option('zip'))
gamelist_expat = dependency('expat', required: get_option('gamelist'))
utf8proc = dependency('libutf8proc', required: get_option('unicode'))

have = {
  'png': libpng.found(),
  'gif': giflib.found(),
  'gzip': zlib.found(),
  'json': cjson.found(),
  'tiled': expat.found(),
  'window': sdl2.found(),
  'sdl': sdl_headers.found(),
  'alsa': alsa.found(),
  'sndfile': sndfile.found(),
  'xmp': libxmp.found(),
  'adplug': adplug.found(),
  'zip': minizip.found(),
  'gamelist': gamelist_expat.found(),
  'unicode': utf8proc.found(),
  'jpeg': libjpeg.found(),
  'zstd': libzstd.found(),
}
summary(have, section: 'Features', bool_yn: true)

games_dir = get_option('libexecdir') / 'kmsvga' / 'games'
data_dir = get_option('datadir') / 'kmsvga'

config = configuration_data()
config.set_quoted('KV_VERSION', meson.project_version())
to_prefix = ''
foreach part : get_option('bindir').split('/')
  to_prefix += '../'
endforeach
config.set_quoted('KV_GAMES_FROM_BIN', to_prefix / games_dir)
config.set_quoted('KV_HELPERS_FROM_BIN', to_prefix / fs.parent(games_dir))
config.set_quoted('KV_DATA_FROM_BIN', to_prefix / data_dir)
foreach feature, found : have
  config.set10('KV_HAVE_' + feature.to_upper(), found)
endforeach
configure_file(output: 'build_config.h', configuration: config)

public_include = include_directories('include')
private_include = include_directories('.', 'include')
library_deps = [
  libm,
  libdl,
  threads,
  libdrm,
  libevdev,
  libpng,
  giflib,
  expat,
  zlib,
]
# These are loaded on first use, so only their headers are needed.
loaded_deps = []
foreach loaded : [sdl2, alsa, sndfile, libxmp, adplug, libjpeg, libzstd]
  loaded_deps += loaded.partial_dependency(compile_args: true, includes: true)
endforeach
library_options = {
  'include_directories': private_include,
  'implicit_include_directories': false,
  'gnu_symbol_visibility': 'hidden',
  'pic': true,
}

runtime_sources = []
library_sources = []
subdir('base')
subdir('os')
subdir('runtime')
subdir('backends')
subdir('input')
subdir('app')

# Apart, so that a test can show that it makes no system call.
runtime = static_library(
  'runtime',
  base_sources + runtime_sources,
  objects: kernel_objects,
  dependencies: library_deps,
  kwargs: library_options,
)
libkmsvga = both_libraries(
  'kmsvga',
  os_sources + library_sources,
  objects: runtime.extract_all_objects(recursive: true),
  dependencies: library_deps + loaded_deps,
  link_args: ['-Wl,-Bsymbolic-functions', '-Wl,--exclude-libs,ALL'],
  version: '1.0.0', # Of the ABI: see docs/architecture.md.
  install: true,
  kwargs: library_options,
)
install_subdir('include/kmsvga', install_dir: get_option('includedir'))

# No public header includes another library's, so these are flags and not requirements: a program
# that links the shared library needs none of their development packages.
static_flags = ['-ldrm', '-levdev', '-ldl', '-lm', '-pthread']
foreach feature, flags : {
  'png': ['-lpng16', '-lz'],
  'gif': ['-lgif'],
  'gzip': ['-lz'],
  'tiled': ['-lexpat'],
}
  static_flags = (have[feature] ? flags : []) + static_flags
endforeach
# A program built against a private prefix should start without LD_LIBRARY_PATH.
rpath = get_option('prefix') == '/usr' ? [] : ['-Wl,-rpath,${libdir}']
import('pkgconfig').generate(
  name: 'kmsvga',
  description: 'Retro graphics runtime: a virtual VGA and a sprite engine on KMS',
  libraries: ['-L${libdir}', '-lkmsvga'] + rpath,
  libraries_private: static_flags,
)

# Linked statically, so that the games and tools run from any prefix and load only what they call.
kmsvga_dep = declare_dependency(
  link_with: libkmsvga.get_static_lib(),
  include_directories: public_include,
)
meson.override_dependency('kmsvga', kmsvga_dep)
internal_dep = declare_dependency(
  dependencies: [kmsvga_dep, library_deps],
  include_directories: private_include,
)

if get_option('tools') and not meson.is_subproject()
  subdir('init')
  subdir('console')
  if have['sdl']
    subdir('sdl')
  endif
  subdir('tools')
endif
if get_option('examples') and not meson.is_subproject()
  subdir('examples')
endif
check = dependency('check', required: get_option('tests'))
if not meson.is_subproject()
  subdir('docs/man')
  subdir('tests')
endif
