runtime_sources += files('ink.c', 'map.c')
if have['tiled']
  runtime_sources += files(
    'cells.c',
    'colors.c',
    'decode.c',
    'document.c',
    'fields.c',
    'files.c',
    'json.c',
    'layers.c',
    'objects.c',
    'properties.c',
    'shades.c',
    'shapes.c',
    'sprites.c',
    'tables.c',
    'tiles.c',
    'tilesets.c',
    'veils.c',
    'xml.c',
  )
else
  runtime_sources += files('absent.c')
endif
