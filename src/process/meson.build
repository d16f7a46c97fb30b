core_sources += files(
  'failure.c',
  'footprint.c',
  'launch_proc.c',
  'launchers.c',
  'process.c',
  'relay.c',
  'slice.c',
  'transcript.c',
)

launcher_sources = files(
  '../base/cgroup.c',
  'launch_counter.c',
  'launch_order.c',
  'launch_proc.c',
  'launch_threads.c',
  'launch_watch.c',
  'launcher.c',
  'slice.c',
)

tracer_sources = files(
  'launch_proc.c',
  'trace_calls.c',
  'trace_links.c',
  'trace_paths.c',
  'trace_sockets.c',
  'tracer.c',
)
