# CMake reads this after each project(). CMAKE_CXX_FLAGS would not do: it belongs to the user, and projects replace it.
foreach(benchgate_flag IN LISTS BENCHGATE_COMPILE_FLAGS)
  add_compile_options("$<$<OR:$<COMPILE_LANG_AND_ID:C,GNU,Clang>,$<COMPILE_LANG_AND_ID:CXX,GNU,Clang>>:${benchgate_flag}>")
endforeach()
