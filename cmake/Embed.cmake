# Writes {"name", R"(text)"}, for each of FILES into OUTPUT, named from ROOT. Run it with cmake -P.
set(entries "")
foreach(path IN LISTS FILES)
  file(RELATIVE_PATH name ${ROOT} ${path})
  file(READ ${path} text)
  string(APPEND entries "{\"${name}\", R\"glsl(${text})glsl\"},\n")
endforeach()
file(WRITE ${OUTPUT} "${entries}")
