runtime_sources += files(
  'collide.c',
  'effects.c',
  'engine.c',
  'grid.c',
  'layer.c',
  'pairs.c',
  'perspective.c',
  'sample.c',
  'sprite.c',
  'sweep.c',
  'tileset.c',
  'zoom.c',
)
