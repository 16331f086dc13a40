check_suites = {
  'blit': files('blit.c', 'plain.c'),
  'prepare': files('prepare.c'),
  'text': files('plain.c', 'text.c'),
  'transform': files('plain.c', 'transform.c'),
}

subdir('shapes')
