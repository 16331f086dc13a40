# The layer is loaded into other people's programs, which have no sanitizer's runtime.
no_sanitizer = cc.get_supported_arguments('-fno-sanitize=all')
sdl_layer = shared_module(
  'kmsvga-sdl',
  files(
    '../base/divide.c', # For os/clock.h on 32-bit CPUs.
    'layer/audio.c',
    'layer/cursor.c',
    'layer/deferred.c',
    'layer/display.c',
    'layer/entry.c',
    'layer/events.c',
    'layer/gamma.c',
    'layer/joysticks.c',
    'layer/keyboard.c',
    'layer/mouse.c',
    'layer/pace.c',
    'layer/picture.c',
    'layer/renderer.c',
    'layer/session.c',
    'layer/window.c',
  ),
  name_prefix: '',
  c_args: no_sanitizer,
  link_args: no_sanitizer + ['-Wl,--no-undefined'],
  include_directories: private_include,
  implicit_include_directories: false,
  gnu_symbol_visibility: 'hidden',
  dependencies: [sdl_headers, libdl, threads],
  install: true,
  install_dir: fs.parent(games_dir),
)

sdl_host_dep = declare_dependency(
  link_with: static_library(
    'sdl-host',
    files(
      'host/controls.c',
      'host/gamma.c',
      'host/headless.c',
      'host/host.c',
      'host/program.c',
      'host/screen.c',
      'host/settings.c',
      'host/sound.c',
      'host/working_copy.c',
    ) + (have['window'] ? [] : files('../backends/window/keys.c')),
    dependencies: [internal_dep, sdl_headers],
    implicit_include_directories: false,
  ),
)
