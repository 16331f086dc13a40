runtime_sources += files(
  'axis.c',
  'layout.c',
  'painter.c',
  'palettes.c',
  'picture.c',
  'pixels.c',
  'row_scaler.c',
  'sampler.c',
  'scaler.c',
  'view.c',
)
