#include "vtk/shadows.h"

#include <optional>
#include <vector>

#include <GL/gl.h>
#include <vtkCamera.h>
#include <vtkCommand.h>
#include <vtkInformation.h>
#include <vtkLight.h>
#include <vtkLightCollection.h>
#include <vtkMath.h>
#include <vtkMatrix4x4.h>
#include <vtkOpenGLRenderPass.h>
#include <vtkOpenGLRenderWindow.h>
#include <vtkOpenGLState.h>
#include <vtkRenderState.h>
#include <vtkRenderer.h>
#include <vtkShaderProgram.h>
#include <vtkTextureObject.h>

#include "vtk/casters.h"
#include "vtk/report.h"
#include "vtk/shader_edits.h"

namespace example {
namespace {

gnomon::LightOptions options_of(vtkLight* light) {
    gnomon::LightOptions options;
    gnomon::Vector target;
    light->GetTransformedPosition(options.position.data());
    light->GetTransformedFocalPoint(target.data());
    vtkMath::Subtract(target.data(), options.position.data(), options.direction.data());
    if (light->GetPositional() != 0 && light->GetConeAngle() < 90.0) {
        options.type = gnomon::LightType::Spot;
        options.cone_angle = float(vtkMath::RadiansFromDegrees(2.0 * light->GetConeAngle()));
    } else if (light->GetPositional() != 0) {
        options.type = gnomon::LightType::Point;
    }
    options.filter.darkness = 1.0F - light->GetShadowAttenuation();
    options.enabled = light->LightTypeIsHeadlight() == 0;  // as in vtkShadowMapPass
    return options;
}

}  // namespace

// A mapper lets each pass that its actor lists edit its shaders and set their uniforms. This one is
// listed while a frame is drawn, and draws nothing, so the renderer keeps whatever passes it has.
class VtkShadows::Pass : public vtkOpenGLRenderPass {
public:
    Pass(vtkRenderer* renderer, AdjustLight adjust)
        : renderer_(renderer), adjust_(std::move(adjust)) {
        InitializeObjectBase();
        planner_ = gnomon::Planner::create({.conventions = gnomon::kOpenGlConventions,
                                            .methods = gnomon::method_bit(gnomon::Method::Rays),
                                            .max_buffer_size = uint64_t{512} << 20})
                       .or_else(report);
        casters_.emplace(*planner_);
        constexpr float kLast = -1e6F;  // after observers that move things
        observers_ = {renderer->AddObserver(vtkCommand::StartEvent, this, &Pass::begin, kLast),
                      renderer->AddObserver(vtkCommand::EndEvent, this, &Pass::end)};
    }

    // Mappers may hold on to the pass until they next draw, so all that is large goes now.
    void detach() {
        for (const unsigned long observer : observers_) renderer_->RemoveObserver(observer);
        for (vtkProp* prop : props()) {
            vtkInformation* keys = prop->GetPropertyKeys();
            if (keys != nullptr && keys->GetNumberOfKeys() == 0) prop->SetPropertyKeys(nullptr);
        }
        casters_.reset();
        planner_.reset();
        words_ = nullptr;
        renderer_ = nullptr;
    }

    uint64_t bytes_uploaded() const { return planner_->stats().bytes_uploaded; }

    void Render(const vtkRenderState* /*state*/) override {}
    vtkMTimeType GetShaderStageMTime() override { return GetMTime(); }

    bool PreReplaceShaderValues(std::string& vertex, std::string& /*geometry*/,
                                std::string& fragment, vtkAbstractMapper* /*mapper*/,
                                vtkProp* /*prop*/) override {
        mark_shaders(vertex, fragment);
        return true;
    }

    bool PostReplaceShaderValues(std::string& vertex, std::string& geometry, std::string& fragment,
                                 vtkAbstractMapper* /*mapper*/, vtkProp* /*prop*/) override {
        shadow_shaders(vertex, geometry, fragment, lights_);
        return true;
    }

    bool SetShaderParameters(vtkShaderProgram* program, vtkAbstractMapper* /*mapper*/,
                             vtkProp* /*prop*/, vtkOpenGLVertexArrayObject* /*arrays*/) override {
        if (!program->IsUniformUsed("gnomon_ray_words")) return true;
        int viewport[4];  // other passes draw to targets of their own
        words_->GetContext()->GetState()->vtkglGetIntegerv(GL_VIEWPORT, viewport);
        const float rectangle[] = {float(viewport[0]), float(viewport[1]), float(viewport[2]),
                                   float(viewport[3])};
        vtkCamera* camera = renderer_->GetActiveCamera();
        program->SetUniformi("gnomon_ray_words", words_->GetTextureUnit());
        program->SetUniform4f("shadowViewport", rectangle);
        program->SetUniformMatrix(
            "shadowProjectionRows",
            camera->GetProjectionTransformMatrix(renderer_->GetTiledAspectRatio(), -1.0, 1.0));
        program->SetUniformMatrix("shadowViewRows", camera->GetModelViewTransformMatrix());
        return true;
    }

private:
    std::vector<vtkProp*> props() const {
        std::vector<vtkProp*> list;
        vtkPropCollection* all = renderer_->GetViewProps();
        vtkCollectionSimpleIterator at;
        for (all->InitTraversal(at); vtkProp* prop = all->GetNextProp(at);) list.push_back(prop);
        return list;
    }

    void begin() {
        listed_ = props();
        casters_->follow(listed_);
        follow_lights();
        upload();
        vtkRenderState state(renderer_);
        state.SetPropArrayAndCount(listed_.data(), int(listed_.size()));
        PreRender(&state);
    }

    void end() {
        vtkRenderState state(renderer_);
        state.SetPropArrayAndCount(listed_.data(), int(listed_.size()));
        PostRender(&state);
        words_->Deactivate();
    }

    // VTK's shaders number the lights that are switched on, in order.
    void follow_lights() {
        if (renderer_->GetLightFollowCamera() != 0) renderer_->UpdateLightsGeometryToFollowCamera();
        std::vector<gnomon::LightId> lights;
        vtkLightCollection* all = renderer_->GetLights();
        vtkCollectionSimpleIterator at;
        for (all->InitTraversal(at); vtkLight* light = all->GetNextLight(at);) {
            if (light->GetSwitch() == 0) continue;
            gnomon::LightOptions options = options_of(light);
            if (adjust_) adjust_(light, options);
            if (slots_.size() == lights.size()) {
                slots_.push_back(planner_->add_light({}).or_else(report));
            }
            gnomon::LightId slot = slots_[lights.size()];
            const gnomon::Status status = planner_->set_light(slot, options);
            status.or_else(report);
            lights.push_back(status && options.enabled ? slot : gnomon::LightId{});
        }
        if (lights != lights_) Modified();  // so that mappers build their shaders again
        lights_ = std::move(lights);
    }

    void upload() {
        // A window that closes, or that loses the renderer, takes the texture with it.
        auto* window = vtkOpenGLRenderWindow::SafeDownCast(renderer_->GetRenderWindow());
        if (words_->GetContext() != window || words_->GetHandle() == 0) planner_->invalidate();
        words_->SetContext(window);

        // With the origin at the eye, view space differs from the library's by a rotation alone.
        double world_from_view[16];
        vtkMatrix4x4::Invert(renderer_->GetActiveCamera()->GetModelViewTransformMatrix()->GetData(),
                             world_from_view);
        const gnomon::Vector eye{world_from_view[3], world_from_view[7], world_from_view[11]};
        const gnomon::Result<gnomon::Plan> plan = planner_->plan({.origin = eye});
        if (!plan) return report(plan.status.message);

        if (plan.value.resized) {
            words_->SetInternalFormat(GL_RGBA32UI);
            words_->SetFormat(GL_RGBA_INTEGER);
            words_->SetDataType(GL_UNSIGNED_INT);
            words_->Create2DFromRaw(gnomon::kDataTextureWidth, plan.value.texture_height, 4,
                                    VTK_UNSIGNED_INT, nullptr);
        }
        words_->Activate();
        for (const gnomon::Upload& upload : plan.value.uploads) {
            const gnomon::Rect& to = upload.texels;
            glTexSubImage2D(GL_TEXTURE_2D, 0, GLint(to.x), GLint(to.y), GLint(to.width),
                            GLint(to.height), GL_RGBA_INTEGER, GL_UNSIGNED_INT,
                            upload.bytes.data());
        }
        planner_->commit().or_else(report);
    }

    vtkSmartPointer<vtkRenderer> renderer_;
    AdjustLight adjust_;
    std::array<unsigned long, 2> observers_{};
    std::unique_ptr<gnomon::Planner> planner_;
    std::optional<Casters> casters_;
    std::vector<gnomon::LightId> slots_;   // by VTK's number
    std::vector<gnomon::LightId> lights_;  // the same, with none for a light that casts no shadow
    std::vector<vtkProp*> listed_;
    vtkSmartPointer<vtkTextureObject> words_ = vtkSmartPointer<vtkTextureObject>::New();
};

VtkShadows::VtkShadows(vtkRenderer* renderer, AdjustLight adjust)
    : pass_(vtkSmartPointer<Pass>::Take(new Pass(renderer, std::move(adjust)))) {}

VtkShadows::~VtkShadows() {
    pass_->detach();
}

uint64_t VtkShadows::bytes_uploaded() const {
    return pass_->bytes_uploaded();
}

}  // namespace example
