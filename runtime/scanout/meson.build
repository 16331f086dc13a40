runtime_sources += files('axis.c', 'layout.c', 'picture.c', 'row_scaler.c', 'scaler.c', 'view.c')
