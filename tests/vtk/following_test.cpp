// What VtkShadows follows, against closed forms. A camera looks down on the floor z = 0, and a sun
// at 45 degrees throws the shadow of a tile at (x, y, z) to (x + z, y).
#include <algorithm>
#include <optional>

#include <gtest/gtest.h>
#include <vtkAssembly.h>
#include <vtkCompositeDataDisplayAttributes.h>
#include <vtkCompositePolyDataMapper2.h>
#include <vtkConeSource.h>
#include <vtkDataSetMapper.h>
#include <vtkFloatArray.h>
#include <vtkGlyph3D.h>
#include <vtkGlyph3DMapper.h>
#include <vtkImageData.h>
#include <vtkMultiBlockDataSet.h>
#include <vtkPlane.h>
#include <vtkPlaneSource.h>
#include <vtkPointData.h>
#include <vtkRenderStepsPass.h>
#include <vtkSphereSource.h>
#include <vtkStripper.h>
#include <vtkTriangleFilter.h>

#include "vtk/shadows.h"
#include "vtk/stage.h"

namespace gnomon::test {
namespace {

class VtkFollows : public testing::Test {
protected:
    static constexpr int kSide = 100;

    VtkFollows() {
        vtkNew<vtkPlaneSource> plane;
        floor = stage.add(mapper_for(plane));
        floor->SetScale(20.0);
        tile = stage.add(mapper_for(square));
        tile->SetPosition(0.0, 0.0, 2.0);
        stage.light->SetPosition(-1.0, 0.0, 1.0);
        camera->SetPosition(0.0, 0.0, 20.0);
        camera->SetClippingRange(1.0, 40.0);
        camera->ParallelProjectionOn();
        camera->SetParallelScale(5.0);
        shadows.emplace(stage.renderer);
    }

    static vtkSmartPointer<vtkMapper> mapper_for(vtkAlgorithm* source) {
        vtkNew<vtkPolyDataMapper> mapper;
        mapper->SetInputConnection(source->GetOutputPort());
        return mapper.Get();
    }

    // Draws a frame, and gives the light at a point of the floor.
    int at(double x, double y) {
        const std::vector<uint8_t> mask = stage.draw();
        stage.renderer->SetWorldPoint(x, y, 0.0, 1.0);
        stage.renderer->WorldToDisplay();
        const double* pixel = stage.renderer->GetDisplayPoint();
        return mask.at((kSide - 1 - int(pixel[1])) * kSide + int(pixel[0]));
    }

    VtkStage stage{kSide, kSide};
    vtkCamera* camera = stage.renderer->GetActiveCamera();
    vtkNew<vtkPlaneSource> square;
    vtkSmartPointer<vtkActor> floor;
    vtkSmartPointer<vtkActor> tile;
    std::optional<example::VtkShadows> shadows;
};

TEST_F(VtkFollows, Actors) {
    EXPECT_EQ(at(2.0, 0.0), 0);
    EXPECT_EQ(at(2.0, 2.0), 255);
    EXPECT_EQ(shadows->bytes_uploaded(), 0U);
    tile->SetPosition(0.0, 2.0, 2.0);
    EXPECT_EQ(at(2.0, 0.0), 255);
    EXPECT_EQ(at(2.0, 2.0), 0);
    tile->VisibilityOff();
    EXPECT_EQ(at(2.0, 2.0), 255);
    tile->VisibilityOn();
    EXPECT_EQ(at(2.0, 2.0), 0);
    tile->GetProperty()->SetOpacity(0.25);
    EXPECT_NEAR(at(2.0, 2.0), 191, 1);
    tile->GetProperty()->SetRepresentationToWireframe();
    EXPECT_EQ(at(2.0, 2.0), 255);
    tile->GetProperty()->SetRepresentationToSurface();
    stage.renderer->RemoveActor(tile);
    EXPECT_EQ(at(2.0, 2.0), 255);
    stage.renderer->AddActor(tile);
    EXPECT_NEAR(at(2.0, 2.0), 191, 1);
}

TEST_F(VtkFollows, ChangedData) {
    EXPECT_EQ(at(2.0, 0.0), 0);
    square->SetCenter(0.0, -2.0, 0.0);
    EXPECT_EQ(at(2.0, 0.0), 255);
    EXPECT_EQ(at(2.0, -2.0), 0);

    vtkNew<vtkTriangleFilter> triangles;
    triangles->SetInputConnection(square->GetOutputPort());
    vtkNew<vtkStripper> strips;
    strips->SetInputConnection(triangles->GetOutputPort());
    tile->SetMapper(mapper_for(strips));
    for (const double x : {1.7, 2.3}) EXPECT_EQ(at(x, -2.0), 0);

    vtkNew<vtkImageData> block;
    block->SetDimensions(2, 2, 2);
    vtkNew<vtkDataSetMapper> mapper;
    mapper->SetInputData(block);
    tile->SetMapper(mapper);
    EXPECT_EQ(at(2.0, -2.0), 255);
    EXPECT_EQ(at(3.0, 0.5), 0);
}

TEST_F(VtkFollows, Assemblies) {
    vtkNew<vtkAssembly> assembly;
    for (vtkActor* part : {tile.Get(), floor.Get()}) {
        stage.renderer->RemoveActor(part);
        assembly->AddPart(part);
    }
    stage.renderer->AddActor(assembly);
    EXPECT_EQ(at(2.0, 0.0), 0);
    assembly->SetPosition(0.0, 2.0, 0.0);
    EXPECT_EQ(at(2.0, 0.0), 255);
    EXPECT_EQ(at(2.0, 2.0), 0);
    tile->VisibilityOff();
    EXPECT_EQ(at(2.0, 2.0), 255);
}

TEST_F(VtkFollows, BlocksAndClippingPlanes) {
    square->Update();
    vtkNew<vtkMultiBlockDataSet> inner;
    inner->SetBlock(0, square->GetOutput());
    vtkNew<vtkMultiBlockDataSet> outer;
    outer->SetBlock(0, inner);
    vtkNew<vtkCompositeDataDisplayAttributes> blocks;
    vtkNew<vtkCompositePolyDataMapper2> mapper;
    mapper->SetInputDataObject(outer);
    mapper->SetCompositeDataDisplayAttributes(blocks);
    tile->SetMapper(mapper);
    EXPECT_EQ(at(2.0, 0.0), 0);
    blocks->SetBlockVisibility(inner, false);
    EXPECT_EQ(at(2.0, 0.0), 255);
    blocks->SetBlockVisibility(square->GetOutput(), true);
    EXPECT_EQ(at(2.0, 0.0), 0);
    vtkNew<vtkPlane> plane;
    plane->SetNormal(1.0, 0.0, 0.0);
    mapper->AddClippingPlane(plane);
    EXPECT_EQ(at(1.7, 0.0), 255);
}

// Every crease is concave, so a receiver that strays from its triangle is under the next one.
TEST(VtkReceivers, InsideALitBallAreAllLitUnderMsaa) {
    VtkStage stage(240, 120);
    stage.window->SetMultiSamples(8);
    vtkNew<vtkSphereSource> ball;
    ball->SetThetaResolution(48);
    ball->SetPhiResolution(48);
    vtkNew<vtkPolyDataMapper> mapper;
    mapper->SetInputConnection(ball->GetOutputPort());
    stage.add(mapper);
    stage.light->PositionalOn();
    stage.light->SetConeAngle(180.0);
    stage.light->SetPosition(0.1, -0.1, 0.0);
    stage.renderer->SetViewport(0.25, 0.0, 1.0, 1.0);
    vtkNew<vtkRenderer> beside;
    beside->SetViewport(0.0, 0.0, 0.25, 1.0);
    beside->SetBackground(1.0, 1.0, 1.0);
    stage.window->AddRenderer(beside);
    vtkCamera* camera = stage.renderer->GetActiveCamera();
    camera->SetPosition(0.0, 0.45, 0.0);
    camera->SetFocalPoint(0.4, 0.0, 0.1);
    camera->SetViewAngle(70.0);
    camera->SetClippingRange(0.01, 2.0);
    const example::VtkShadows shadows(stage.renderer);
    const std::vector<uint8_t> mask = stage.draw();
    EXPECT_EQ(std::count(mask.begin(), mask.end(), 255), std::ssize(mask));
}

TEST_F(VtkFollows, TheEyeOutOfViewSpace) {
    floor->GetShaderProperty()->AddFragmentShaderReplacement(
        "gl_FragData[0] = vec4(ambientColor + diffuse + specular", false,
        "gl_FragData[0] = vec4(1e-6 * diffuse + shadowReceiver.eye.xyz", false);
    camera->SetPosition(12.0, 0.0, 16.0);
    EXPECT_EQ(at(2.0, 2.0), 153);
}

TEST_F(VtkFollows, GlyphsAsTheFilterPlacesThem) {
    vtkNew<vtkPoints> points;
    vtkNew<vtkFloatArray> vectors;
    vectors->SetNumberOfComponents(3);
    vtkNew<vtkPolyData> field;
    field->SetPoints(points);
    field->GetPointData()->SetVectors(vectors);
    vtkNew<vtkConeSource> cone;
    vtkNew<vtkGlyph3DMapper> glyphs;
    glyphs->SetInputData(field);
    glyphs->SetSourceConnection(cone->GetOutputPort());
    glyphs->SetScaleArray(vtkDataSetAttributes::VECTORS);
    glyphs->SetScaleModeToScaleByMagnitude();
    vtkNew<vtkGlyph3D> filter;
    filter->SetInputData(field);
    filter->SetSourceConnection(cone->GetOutputPort());
    filter->SetScaleModeToScaleByVector();
    vtkActor* baked = stage.add(mapper_for(filter));
    baked->SetPosition(tile->GetPosition());
    tile->SetMapper(glyphs);

    for (int i = 0; i < 3; ++i) {
        points->InsertNextPoint(-1.0, 2.5 * i - 2.5, 0.0);
        vectors->InsertNextTuple3(i - 1.2, 0.5 * i, 0.3 * i);
        points->Modified();
        tile->VisibilityOn();
        baked->VisibilityOff();
        EXPECT_EQ(at(1.0, 2.5 * i - 2.5), 0);
        const std::vector<uint8_t> instanced = stage.draw();
        tile->VisibilityOff();
        baked->VisibilityOn();
        const std::vector<uint8_t> expected = stage.draw();
        int differing = 0;
        for (size_t p = 0; p < expected.size(); ++p) {
            differing += std::abs(instanced[p] - expected[p]) > 32 ? 1 : 0;
        }
        EXPECT_LE(differing, 2);
    }
}

TEST_F(VtkFollows, LightsAndCameras) {
    stage.light->SetPosition(0.0, -1.0, 1.0);
    EXPECT_EQ(at(0.0, 2.0), 0);
    camera->ParallelProjectionOff();
    camera->SetPosition(3.0, -4.0, 20.0);
    EXPECT_EQ(at(0.0, 2.0), 0);
    EXPECT_EQ(at(0.0, 2.8), 255);

    // From twice the tile's height, its shadow is twice its size.
    stage.light->PositionalOn();
    stage.light->SetConeAngle(60.0);
    stage.light->SetPosition(0.0, -2.0, 4.0);
    EXPECT_EQ(at(0.0, 2.8), 0);
    EXPECT_EQ(at(0.0, 3.3), 255);
    stage.light->SetShadowAttenuation(0.5F);
    EXPECT_NEAR(at(0.0, 2.8), 128, 1);

    // Each light has its own shadow, and keeps it when VTK renumbers them.
    stage.light->SetShadowAttenuation(1.0F);
    vtkNew<vtkLight> second;
    second->SetPosition(-1.0, 0.0, 1.0);
    second->SetIntensity(0.2);
    stage.renderer->AddLight(second);
    EXPECT_EQ(at(0.0, 2.8), 51);
    stage.light->SwitchOff();
    EXPECT_EQ(at(2.0, 0.0), 0);
    EXPECT_EQ(at(0.0, 2.8), 51);
}

TEST_F(VtkFollows, ALightThatIsGivenASize) {
    shadows.emplace(stage.renderer,
                    [](vtkLight*, LightOptions& light) { light.angular_diameter = 0.2F; });
    EXPECT_EQ(at(2.0, 0.0), 0);
    for (const double y : {0.35, 0.65}) EXPECT_NEAR(at(2.0, y), 128, 110);
}

TEST_F(VtkFollows, EveryKindOfReceiver) {
    floor->GetProperty()->EdgeVisibilityOn();  // which takes a geometry shader
    EXPECT_EQ(at(2.0, 0.0), 0);
    floor->GetProperty()->EdgeVisibilityOff();
    floor->GetProperty()->SetOpacity(0.6);
    EXPECT_NEAR(at(2.0, 0.0), 102, 2);
    floor->GetProperty()->SetOpacity(1.0);
    stage.renderer->SetPass(vtkNew<vtkRenderStepsPass>());
    EXPECT_EQ(at(2.0, 0.0), 0);
    floor->GetProperty()->SetInterpolationToPBR();
    EXPECT_EQ(at(2.0, 0.0), 0);
    EXPECT_GT(at(2.0, 2.0), 100);
    floor->GetProperty()->LightingOff();
    floor->GetProperty()->SetInterpolationToPhong();
    EXPECT_EQ(at(2.0, 0.0), 255);
}

TEST_F(VtkFollows, ItsRendererToAnotherWindow) {
    EXPECT_EQ(at(2.0, 0.0), 0);
    stage.window->RemoveRenderer(stage.renderer);
    VtkStage other(kSide, kSide);
    other.window->RemoveRenderer(other.renderer);
    other.window->AddRenderer(stage.renderer);
    const std::vector<uint8_t> mask = other.draw();
    EXPECT_EQ(mask[50 * kSide + 70], 0);
    EXPECT_EQ(mask[30 * kSide + 70], 255);
}

TEST_F(VtkFollows, NothingOnceItIsGone) {
    shadows.reset();
    const std::vector<uint8_t> before = stage.draw();
    shadows.emplace(stage.renderer);
    EXPECT_NE(stage.draw(), before);
    shadows.reset();
    EXPECT_EQ(floor->GetPropertyKeys(), nullptr);
    EXPECT_EQ(floor->GetShaderProperty()->GetNumberOfShaderReplacements(), 1);
    EXPECT_EQ(stage.draw(), before);
}

}  // namespace
}  // namespace gnomon::test
