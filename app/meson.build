library_sources += files(
  'app.c',
  'capture.c',
  'compose.c',
  'config.c',
  'file.c',
  'ini_lines.c',
  have['ini'] ? 'ini_read.c' : 'ini_absent.c',
  'ini_update.c',
  'launcher_settings.c',
  'loop.c',
  'pacer.c',
  'pulse.c',
  'report.c',
  'save.c',
  'save_format.c',
  'signals.c',
  'stats.c',
  'storage.c',
  'tape.c',
  'xdg.c',
)

subdir('assets')
subdir('maps')
subdir('sound')
