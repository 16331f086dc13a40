runtime_sources += files('map.c')
if have['tiled']
  runtime_sources += files(
    'cells.c',
    'decode.c',
    'fields.c',
    'files.c',
    'layers.c',
    'objects.c',
    'properties.c',
    'shades.c',
    'tables.c',
    'tiles.c',
    'tilesets.c',
    'xml.c',
  )
else
  runtime_sources += files('absent.c')
endif
