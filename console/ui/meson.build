console_sources += files(
  'canvas.c',
  'interview.c',
  'interview_store.c',
  'sheet.c',
  'sounds.c',
  'test_card.c',
  'wizard.c',
)
