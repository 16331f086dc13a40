compile_font = find_program('compile.py')

foreach height : ['8', '14', '16']
  runtime_sources += custom_target(
    input: '8x@0@.txt'.format(height),
    output: 'font_@BASENAME@.c',
    command: [compile_font, height, '@INPUT@', '@OUTPUT@'],
  )
endforeach
