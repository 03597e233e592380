gnomon_app_library(gnomon_renderer
  caster_maps.cpp classic_fit.cpp classic_shadows.cpp debug_pass.cpp deformer.cpp draw_list.cpp frame_data.cpp
  gpu_scene.cpp library_scene.cpp library_shadows.cpp light_grid.cpp materials.cpp methods.cpp
  passes.cpp placements.cpp post.cpp renderer.cpp spirv.cpp tile_labels.cpp view.cpp)
target_link_libraries(gnomon_renderer PUBLIC gnomon::vulkan gnomon_gpu gnomon_scene
  PRIVATE PkgConfig::image_codecs)

foreach(file screen.vert cut_out.frag gbuffer.frag sky.frag transmittance.frag
    fog_blend.comp deform.comp exposure.comp tone_map.comp antialias.comp debug.comp debug_maps.comp)
  cmake_path(GET file STEM name)
  gnomon_spirv(gnomon_renderer ${name} shaders/${file})
endforeach()

gnomon_spirv(gnomon_renderer debug_gnomon shaders/debug.comp -DSHADOWS_GNOMON)

foreach(name cut_out gbuffer)
  gnomon_spirv(gnomon_renderer ${name}_vast shaders/${name}.frag -DVAST)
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
  gnomon_spirv(gnomon_renderer fog_${mode} shaders/fog.comp ${define})
endforeach()
