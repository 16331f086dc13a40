runtime_sources += files(
  'mixer.c',
  'pitch.c',
  'render.c',
  'sample.c',
  'score.c',
  'score_parse.c',
  'sound.c',
  'synth.c',
)
runtime_sources += have['speexdsp'] ? files('stream.c', 'stream_queue.c') : files('no_stream.c')
