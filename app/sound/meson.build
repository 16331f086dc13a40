library_sources += files('attach.c', 'wav.c')
library_sources += files(
  'decode.c',
  'module.c',
  have['adplug'] ? 'opl.c' : 'no_opl.c',
  have['sndfile'] ? 'sndfile.c' : 'no_sndfile.c',
  have['xmp'] ? 'tracker.c' : 'no_tracker.c',
)
