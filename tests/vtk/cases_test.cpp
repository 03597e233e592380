// The shared cases drawn by VTK, beside the program and VTK's own shadow maps.
#include <cstdio>
#include <cstdlib>
#include <map>

#include <gtest/gtest.h>
#include <vtkAutoInit.h>
#include <vtkCellArray.h>
#include <vtkFloatArray.h>
#include <vtkImageData.h>
#include <vtkMatrix4x4.h>
#include <vtkPointData.h>
#include <vtkTexture.h>

#include "reference/reference.h"
#include "scene/files.h"
#include "scene/gltf.h"
#include "vtk/shadow_maps.h"
#include "vtk/shadows.h"
#include "vtk/stage.h"

VTK_MODULE_INIT(vtkRenderingOpenGL2)

namespace gnomon::test {
namespace {

constexpr int kWidth = 640;
constexpr int kHeight = 360;
constexpr double kTime = 0.5;  // of the two cases that move

template <int N>
vtkSmartPointer<vtkFloatArray> array_of(const std::vector<glm::vec<N, float>>& values) {
    vtkNew<vtkFloatArray> array;
    array->SetNumberOfComponents(N);
    for (const auto& value : values) array->InsertNextTypedTuple(&value.x);
    return values.empty() ? nullptr : array.Get();
}

vtkSmartPointer<vtkMapper> mapper_of(const scene::Primitive& primitive,
                                     const scene::DeformedVertices& vertices) {
    vtkNew<vtkPoints> points;
    points->SetData(array_of(vertices.positions));
    vtkNew<vtkCellArray> triangles;
    for (size_t i = 0; i < primitive.indices.size(); i += 3) {
        triangles->InsertNextCell(
            {primitive.indices[i], primitive.indices[i + 1], primitive.indices[i + 2]});
    }
    vtkNew<vtkPolyData> surface;
    surface->SetPoints(points);
    surface->SetPolys(triangles);
    surface->GetPointData()->SetNormals(array_of(vertices.normals));
    surface->GetPointData()->SetTCoords(array_of(primitive.uvs[0]));
    vtkNew<vtkPolyDataMapper> mapper;
    mapper->SetInputData(surface);
    return mapper.Get();
}

// White, with the image's alpha.
vtkSmartPointer<vtkTexture> cut_out_of(const scene::Image& image) {
    vtkNew<vtkImageData> data;
    data->SetDimensions(image.width, image.height, 1);
    data->AllocateScalars(VTK_UNSIGNED_CHAR, 4);
    auto* texels = static_cast<uint8_t*>(data->GetScalarPointer());
    for (size_t i = 0; i < image.rgba.size(); ++i) texels[i] = i % 4 == 3 ? image.rgba[i] : 255;
    vtkNew<vtkTexture> texture;
    texture->SetInputData(data);
    texture->InterpolateOn();
    return texture.Get();
}

void add_actors(VtkStage& stage, const scene::Scene& scene, const scene::Pose& pose) {
    std::map<std::pair<int, int>, vtkSmartPointer<vtkMapper>> mappers;
    std::map<int, vtkSmartPointer<vtkTexture>> textures;
    for (const scene::Instance& instance : pose.instances) {
        const scene::Primitive& primitive = scene.primitives[instance.primitive];
        vtkSmartPointer<vtkMapper>& mapper = mappers[{instance.primitive, instance.deformation}];
        if (mapper == nullptr) {
            mapper = mapper_of(
                primitive, instance.deformation == scene::kNone
                               ? scene::DeformedVertices{primitive.positions, primitive.normals}
                               : scene::deform(primitive, pose.deformations[instance.deformation]));
        }
        vtkActor* actor = stage.add(mapper);
        vtkNew<vtkMatrix4x4> world;
        world->DeepCopy(&instance.world[0][0]);
        world->Transpose();
        actor->SetUserMatrix(world);

        const scene::Material& material = scene.materials[primitive.material];
        actor->GetProperty()->SetBackfaceCulling(material.double_sided ? 0 : 1);
        if (material.alpha_mode == scene::AlphaMode::Mask) {
            const int image = material.base_color_map.image;
            if (!textures.contains(image)) textures[image] = cut_out_of(scene.images.at(image));
            actor->SetTexture(textures[image]);
            actor->ForceOpaqueOn();
            actor->GetShaderProperty()->AddFragmentShaderReplacement(
                "//VTK::Coincident::Impl", true,
                "if (tcolor.a < 0.5) discard;\ngl_FragData[0].a = 1.0;\n//VTK::Coincident::Impl",
                false);
        }
    }
}

void aim(VtkStage& stage, const scene::Pose& pose) {
    const scene::PosedCamera& posed = pose.cameras[0];
    const scene::Bounds bounds = scene::world_bounds(pose);
    const glm::dvec3 eye = posed.world[3];
    const glm::dvec3 ahead = eye - glm::dvec3(posed.world[2]);
    const double reach = glm::distance(eye, bounds.min) + glm::distance(bounds.min, bounds.max);
    vtkCamera* camera = stage.renderer->GetActiveCamera();
    camera->SetPosition(&eye.x);
    camera->SetFocalPoint(&ahead.x);
    camera->SetViewUp(&posed.world[1].x);
    camera->SetViewAngle(glm::degrees(posed.camera.yfov));
    camera->SetClippingRange(posed.camera.near, std::min(posed.camera.far, reach));

    const scene::PosedLight& light = pose.lights[0];
    const glm::dvec3 target = light.position + light.direction;
    const bool spot = light.light.type == scene::LightType::Spot;
    stage.light->SetPosition(&light.position.x);
    stage.light->SetFocalPoint(&target.x);
    stage.light->SetPositional(light.light.type == scene::LightType::Sun ? 0 : 1);
    stage.light->SetConeAngle(spot ? glm::degrees(light.light.outer_cone) : 180.0);
}

std::vector<uint8_t> mask_of_shadow_maps(VtkStage& stage) {
    example::use_shadow_maps(stage.renderer);
    std::vector<uint8_t> mask = stage.draw();
    stage.renderer->GetPass()->ReleaseGraphicsResources(stage.window);
    return mask;
}

std::vector<uint8_t> mask_of_program(const std::string& path) {
    std::string command = "'" GNOMON_PROGRAM_PATH "' render '" + path + "' --maps rays";
    command += " --filter pcf --mask vtk_mask.png --time " + std::to_string(kTime);
    command += " --size " + std::to_string(kWidth) + "x" + std::to_string(kHeight);
    EXPECT_EQ(std::system(command.c_str()), 0) << command;
    const scene::Image image = scene::decode_image(scene::read_file("vtk_mask.png"));
    std::vector<uint8_t> mask;
    for (size_t i = 0; i < image.rgba.size(); i += 4) mask.push_back(image.rgba[i]);
    return mask;
}

class VtkCase : public testing::TestWithParam<const char*> {};

TEST_P(VtkCase, IsAsAccurateAsTheProgram) {
    const std::string path = std::string(GNOMON_TEST_DATA "/cases/") + GetParam() + ".glb";
    const scene::Scene scene = scene::load_gltf(path);
    scene::Poser poser(scene);
    poser.set_time(kTime);
    const scene::Pose& pose = poser.pose();
    const reference::Truth truth =
        reference::Tracer(scene, pose).trace(pose.cameras[0], pose.lights[0], kWidth, kHeight);

    VtkStage stage(kWidth, kHeight);
    add_actors(stage, scene, pose);
    aim(stage, pose);
    const example::VtkShadows shadows(stage.renderer);
    const reference::Score ours = reference::score(truth, stage.draw());
    const reference::Score program = reference::score(truth, mask_of_program(path));
    std::printf("%s: wrong %.3f, the program's %.3f\n", GetParam(), ours.wrong, program.wrong);
    EXPECT_GT(ours.shadowed, 1.0);
    EXPECT_NEAR(ours.wrong, program.wrong, 0.02);

    // For docs/vtk.md. It is a figure of VTK's, so nothing is asked of it.
    if (std::getenv("GNOMON_SCORE_VTK_MAPS") != nullptr) {
        VtkStage other(kWidth, kHeight);
        add_actors(other, scene, pose);
        aim(other, pose);
        std::printf("%s: vtkShadowMapPass %.3f\n", GetParam(),
                    reference::score(truth, mask_of_shadow_maps(other)).wrong);
    }
}

INSTANTIATE_TEST_SUITE_P(Shared, VtkCase,
                         testing::Values("caster_behind", "colonnade", "far_origin", "foliage",
                                         "grazing_sun", "instanced_dominoes", "lamp_at_wall",
                                         "landscape", "morph_parasols", "noon_sun", "point_cage",
                                         "skinned_reach", "spot_wide", "thin_contact", "thin_room",
                                         "tiny_chess"),
                         [](const auto& named) { return std::string(named.param); });

}  // namespace
}  // namespace gnomon::test
