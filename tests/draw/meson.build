check_suites = {
  'blit': files('blit.c', 'plain.c'),
  'prepare': files('prepare.c'),
  'print': files('print.c'),
  'text': files('plain.c', 'text.c'),
  'transform': files('plain.c', 'transform.c'),
}

subdir('shapes')
