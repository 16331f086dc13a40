check_suites = {
  'choose': files('choose.c'),
  'fb-format': files('fb_format.c'),
  'plan': files('plan.c'),
  'settings': files('settings.c'),
  'vblank': files('vblank.c'),
}
fuzz_targets = {'display-settings': files('fuzz_settings.c')}

# The guest tests and the window test drive this.
scene = executable(
  'display-scene',
  files('scene/faults.c', 'scene/pad.c', 'scene/scene.c'),
  dependencies: internal_dep,
  implicit_include_directories: false,
)

if have['window'] and get_option('examples') and not meson.is_cross_build()
  test(
    'window',
    find_program('window.py'),
    args: [have['gif'].to_string(), scene, reload, have['png'] and have['tiled'] ? [room] : []],
    # X's libraries keep memory until exit.
    env: {'LSAN_OPTIONS': 'detect_leaks=0'},
    suite: 'display',
    timeout: 300,
  )
endif
