core_sources += files(
  'change.c',
  'plan.c',
  'proof.c',
  'rehearsal.c',
  'same_work.c',
  'sameness.c',
  'validate.c',
)
