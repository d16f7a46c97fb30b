core_sources += files(
  'ci_file.c',
  'draft.c',
  'new_files.c',
)
