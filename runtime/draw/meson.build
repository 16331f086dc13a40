runtime_sources += files(
  'affine.c',
  'affine_draw.c',
  'blit.c',
  'fill.c',
  'glyph.c',
  'paint.c',
  'prepare.c',
  'prepared.c',
  'print.c',
  'scale.c',
  'text.c',
)

subdir('shapes')
