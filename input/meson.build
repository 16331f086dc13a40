library_sources += files(
  'evdev/advice.c',
  'evdev/hub.c',
  'evdev/node.c',
  'evdev/rescue.c',
  'evdev/survey.c',
  'evdev/watcher.c',
  'map/axes.c',
  'map/controller_db.c',
  'map/guess.c',
  'map/keymap.c',
  'map/layouts.c',
  'map/mapping.c',
  'map/panel.c',
  'map/pointer.c',
  'map/profile.c',
  'map/rules.c',
  'map/seating.c',
  'names.c',
  'replay/recorder.c',
  'replay/replay.c',
  'settings.c',
  'state.c',
)

# The building machine's SDL serves a cross build too, since only its text is wanted.
pad_database = get_option('pad_database')
if pad_database == ''
  pad_database = 'none'
  native_sdl2 = dependency('sdl2', native: true, required: false, method: 'pkg-config')
  if native_sdl2.found()
    sdl2_file = native_sdl2.get_variable('libdir') / 'libSDL2-2.0.so.0'
    # sdl2-compat, numbered from 2.x.50, leaves the mappings to SDL 3.
    if native_sdl2.version().split('.')[2].to_int() >= 50
      sdl2_file = fs.parent(sdl2_file) / 'libSDL3.so.0'
    endif
    pad_database = fs.is_file(sdl2_file) ? sdl2_file : 'none'
  endif
  if pad_database == 'none'
    warning('SDL was not found, so pads are mapped by rules alone; see -Dpad_database')
  endif
endif
summary('pad database', pad_database, section: 'Features')
library_sources += custom_target(
  output: 'built_in_pads.c',
  command: [files('map/sdl_database.py'), '@OUTPUT@', pad_database == 'none' ? [] : files(pad_database)],
)
