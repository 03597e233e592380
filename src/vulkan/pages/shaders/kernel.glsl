// What every paging shader includes, but for the one that has the whole receiver library.
#include "state.glsl"
#include "gnomon/layout.glsl"
#include "gnomon/pages/page_table.glsl"
