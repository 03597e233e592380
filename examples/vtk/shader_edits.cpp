#include "vtk/shader_edits.h"

#include <gnomon/shaders.h>

#include "vtk/report.h"

namespace example {
namespace {

// VTK's matrices are stored by rows, so to GLSL each column of these is a row.
constexpr const char* kReceiver = R"(
uniform vec4 shadowViewport;
uniform mat4 shadowProjectionRows;
uniform mat4 shadowViewRows;

GnomonReceiver shadowReceiverOf(GnomonFragment raster) {
    vec2 scale = 0.5 * shadowViewport.zw;
    vec2 centre = shadowViewport.xy + scale;
    GnomonProjection view;
    view.w = shadowProjectionRows[3];
    view.x = shadowProjectionRows[0] * scale.x + view.w * centre.x;
    view.y = shadowProjectionRows[1] * scale.y + view.w * centre.y;
    view.eye = view.w.z == 0.0 ? vec4(0.0, 0.0, 1.0, 0.0) : vec4(0.0, 0.0, 0.0, 1.0);
    mat3 axes = mat3(shadowViewRows);
    return gnomon_from_view(gnomon_raster_receiver(raster, view), axes[0], axes[1], axes[2], vec3(0.0));
}
)";

constexpr const char* kDerivatives = R"(
  GnomonFragment shadowFragment;
  shadowFragment.position = vertexVC.xyz;
  shadowFragment.across = dFdx(vertexVC.xyz);
  shadowFragment.down = dFdy(vertexVC.xyz);
  shadowFragment.pixel = gl_FragCoord.xy;
)";

constexpr const char* kLookUp = R"(
  shadowFragment.inside = vertexVC.xyz + shadowToCentroid;
  shadowFragment.normal = normalVCVSOutput;
  GnomonReceiver shadowReceiver = shadowReceiverOf(shadowFragment);
)";

const std::string& library_text() {
    static const std::string text =
        gnomon::shaders::receiver_library(gnomon::shaders::Language::Glsl330,
                                          {.methods = gnomon::method_bit(gnomon::Method::Rays),
                                           .accessors = gnomon::shaders::Accessors::Texture})
            .or_else(report);
    return text;
}

bool holds(const std::string& text, const std::string& part) {
    return text.find(part) != std::string::npos;
}

void insert_before(std::string& text, const std::string& tag, const std::string& addition) {
    if (holds(text, tag)) text.insert(text.find(tag), addition + "\n");
}

void insert_after(std::string& text, const std::string& tag, const std::string& addition) {
    if (holds(text, tag)) text.insert(text.find(tag) + tag.size(), "\n" + addition + "\n");
}

}  // namespace

void mark_shaders(std::string& vertex, std::string& fragment) {
    insert_after(vertex, "//VTK::PositionVC::Impl", "//Shadows::Position");
    insert_before(fragment, "//VTK::UniformFlow::Impl", "//Shadows::Derivatives");
    insert_before(fragment, "//VTK::Light::Impl", "//Shadows::LookUp");
}

void shadow_shaders(std::string& vertex, const std::string& geometry, std::string& fragment,
                    std::span<const gnomon::LightId> lights) {
    for (const char* needed : {"//Shadows::Derivatives", "//Shadows::LookUp",
                               "vec4 vertexVC =", "vec3 normalVCVSOutput"}) {
        if (!holds(fragment, needed)) return;
    }

    // A local hides each light's uniform, so Phong, PBR and the user's own code all see it
    // shadowed.
    std::string colours;
    for (size_t i = 0; i < lights.size(); ++i) {
        const std::string name = "lightColor" + std::to_string(i);
        if (!lights[i] || !holds(fragment, ("uniform vec3 " + name).append(";"))) continue;
        colours.append("  vec3 ").append(name).append(" = ").append(name);
        colours.append(" * gnomon_transmittance(").append(std::to_string(lights[i].index));
        colours.append("u, shadowReceiver);\n");
    }
    if (colours.empty()) return;

    // Under MSAA a pixel's centre may lie off the triangle, and inside a neighbour.
    std::string declarations = library_text() + kReceiver;
    std::string to_centroid = "vec3(0.0)";
    if (geometry.empty() && holds(vertex, "//Shadows::Position")) {
        insert_before(vertex, "void main", "centroid out vec3 shadowCentroid;");
        insert_after(vertex, "//Shadows::Position", "shadowCentroid = vertexVCVSOutput.xyz;");
        declarations += "centroid in vec3 shadowCentroid;";
        to_centroid = "shadowCentroid - vertexVCVSOutput.xyz";
    }

    // VTK asks for GLSL 1.50, and this is all that the library needs of 3.30.
    insert_after(fragment, "//VTK::System::Dec", "#extension GL_ARB_shader_bit_encoding : require");
    insert_before(fragment, "void main", declarations);
    insert_after(fragment, "//Shadows::Derivatives", kDerivatives);
    insert_after(fragment, "//Shadows::LookUp",
                 "  vec3 shadowToCentroid = " + to_centroid + ";" + kLookUp + colours);
}

}  // namespace example
