runtime_sources += files(
  'loop_tags.c',
  'mixer.c',
  'pitch.c',
  'render.c',
  'sample.c',
  'score.c',
  'score_parse.c',
  'sound.c',
  'synth.c',
  'voc.c',
  'voc_codec.c',
)
runtime_sources += have['speexdsp'] ? files('stream.c', 'stream_queue.c') : files('no_stream.c')
