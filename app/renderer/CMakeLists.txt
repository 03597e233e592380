gnomon_app_library(gnomon_renderer
  classic_fit.cpp classic_shadows.cpp deformer.cpp draw_list.cpp frame_data.cpp gpu_scene.cpp
  library_scene.cpp library_shadows.cpp light_grid.cpp materials.cpp passes.cpp placements.cpp
  post.cpp renderer.cpp spirv.cpp view.cpp)
target_link_libraries(gnomon_renderer PUBLIC gnomon::vulkan gnomon_gpu gnomon_scene)

foreach(file screen.vert cut_out.frag gbuffer.frag sky.frag
    deform.comp exposure.comp tone_map.comp antialias.comp)
  cmake_path(GET file STEM name)
  gnomon_spirv(gnomon_renderer ${name} shaders/${file})
endforeach()

foreach(name mesh classic)
  gnomon_spirv(gnomon_renderer ${name} shaders/${name}.vert)
  gnomon_spirv(gnomon_renderer ${name}_position shaders/${name}.vert -DPOSITION_ONLY)
endforeach()

foreach(mode none gnomon classic)
  string(TOUPPER -DSHADOWS_${mode} define)
  gnomon_spirv(gnomon_renderer forward_${mode} shaders/forward.frag ${define})
  gnomon_spirv(gnomon_renderer deferred_fragment_${mode} shaders/deferred.frag ${define})
  gnomon_spirv(gnomon_renderer deferred_compute_${mode} shaders/deferred.comp ${define})
endforeach()
