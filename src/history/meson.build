core_sources += files(
  'absence.c',
  'ancestry.c',
  'baseline.c',
  'course.c',
  'import.c',
  'jump.c',
  'lineage.c',
  'store.c',
  'timeline.c',
)
