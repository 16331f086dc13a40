foreach name : [
  'primitives',
  'split-plasma',
  'copper',
  'get-put',
  'mode-x-ports',
  'ega-scroller',
  'text-mode',
  'framebuffer',
]
  example_sources += {name: files(name + '.c')}
endforeach
