#include "cli/request.h"

#include <CLI/App.hpp>
#include <CLI/Config.hpp>
#include <CLI/Formatter.hpp>

#include "builtin/builtin.h"
#include "cli/light_flags.h"
#include "cli/shader.h"
#include "gnomon/version.h"

namespace gnomon::cli {
namespace {

constexpr unsigned kRender = 1;
constexpr unsigned kCheck = 2;
constexpr unsigned kBench = 4;
constexpr unsigned kExport = 8;
constexpr unsigned kView = 16;
constexpr unsigned kShader = 32;
constexpr unsigned kDrawing = kRender | kCheck | kBench | kView;

struct GeneralFlag {
    unsigned commands;
    const char* names;  // the long one last
    const char* hint;   // empty for a switch
    const char* help;
};

// clang-format off
constexpr GeneralFlag kGeneralFlags[] = {
    {kRender, "-o,--output", "OUT.png", "The picture; gnomon.png if no output is named"},
    {kExport, "-o,--output", "OUT.glb", "The file; NAME.glb by default"},
    {kRender, "--mask", "MASK.png", "One light's visibility, 255 lit"},
    {kRender, "--stats", "STATS.json", "The shadow work of each frame"},
    {kRender, "--atlas", "ATLAS.png", "Each tile's light and age; with --maps paged, the pool"},
    {kRender, "--sequence", "NAME###.png", "Every frame; to the animation's end unless --frames"},
    {kCheck, "--diff", "DIFF.png", "False dark in red, false lit in blue"},
    {kCheck, "--score", "MASK.png", "Score this mask, from your own renderer, and draw nothing"},
    {kCheck, "--coverage", "", "Score antialiasing too, as is always done at 640x360"},
    {kCheck, "--flicker", "", "Score steadiness too, over 8 frames unless --frames"},
    {kCheck | kBench, "--json", "", "Print JSON instead of a table"},
    {kBench, "--config", "classic,atlas,paged,rays,auto", "Which to measure; by default, those of the first four that the flags allow"},
    {kRender | kCheck | kView, "--size", "WxH", "1280x720 by default"},
    {kBench, "--size", "WxH", "1920x1080 by default"},
    {kDrawing, "--time", "T", "Pose by the animation at T seconds"},
    {kDrawing, "--animation", "N|NAME", "The first by default"},
    {kDrawing, "--camera", "N|framed", "Counted depth first from 0, or one that frames the scene"},
    {kDrawing, "--sun-direction", "DEG,DEG", "Its bearing from +Z towards +X, and its elevation"},
    {kRender, "--shadow-catcher", "", "A ground that shows only shadows, on a clear background"},
    {kRender | kCheck, "--frames", "N", "Draw N frames; images show the last"},
    {kBench, "--frames", "N", "Time N frames; by default, as many as suit the device"},
    {kDrawing & ~kView, "--step", "S", "Seconds between frames; 1/60 by default"},
    {kRender | kCheck, "--drift", "M", "Slide the camera to its right, in metres a second"},
    {kRender | kCheck, "--sun-turn", "DEG", "Turn suns about the vertical, in degrees a second"},
    {kDrawing, "--light", "N", "The light to mask or score, counted depth first from 0"},
    {kDrawing, "--path", "forward|deferred", "The renderer's path; deferred by default"},
    {kDrawing, "--lighting", "compute|fragment", "The stage that lights the deferred path; compute by default"},
    {kDrawing, "--fog", "DENSITY", "Fog that shows shafts of light; it scatters this share in a metre"},
    {kDrawing, "--light-shape", "rect|disc|tube", "The shape of spots and points; needs --light-size"},
    {kDrawing, "--light-size", "WxH", "In metres: sides, diameters, or length and thickness"},
    {kRender | kView, "--debug", kDebugViews, "Show this instead of the picture"},
    {kDrawing & ~kBench, "--shadows", "none|gnomon|classic", "classic is the benchmark's baseline"},
    {kShader, "--lang", kShaderLanguages, "Required"},
    {kShader, "--part", kShaderParts, "The receiver library by default"},
    {kShader, "--filter", "pcf,hard,square,pcss,esm", "The filters to keep; all by default"},
    {kShader, "--maps", "rays,atlas", "The methods to hold; the atlas by default"},
    {kShader, "--no-soft-lights", "", "Leave out the soft shadows of lights with a size"},
    {kShader, "--no-translucent", "", "Leave out rays' partial and coloured shadows"},
    {kShader, "--accessors", kShaderAccessors, "What the text reads from; the host's own functions by default"},
    {kShader, "--group", "N", "The set, space or group of a buffer's or texture's accessors"},
    {kShader, "--binding", "N", "Their first binding"},
    {kShader, "--compact", "", "No comments or indentation"},
};

constexpr GeneralFlag kPlannerFlags[] = {
    {kDrawing, "--maps", "auto|rays|atlas|paged", "The method; a comma list gives the lights one each, in turn"},
    {kDrawing, "--time-budget", "MS", "auto: step down while shadows and lighting take longer"},
    {kDrawing, "--density", "X", "Pages: texels across a pixel; 0 takes what fits"},
    {kDrawing, "--rasteriser", "auto|compute|hardware", "Pages: what draws the casters"},
    {kDrawing, "--memory-budget", "MIB", "For the atlas and its cache together"},
    {kDrawing, "--update-budget", "VIEWS", "The most views to refresh in a frame; 0 is no limit"},
    {kDrawing, "--last-cascade", "N", "Keep casters out of a sun's cascades after the Nth, from 0"},
};
// clang-format on

void add_flag(CLI::App& command, Flags& flags, const GeneralFlag& flag, const char* group) {
    const std::string names = flag.names;
    const std::string name = names.substr(names.rfind(',') + 1);
    const auto store = [&flags, name](const std::string& text) { flags[name] = text; };
    CLI::Option* option = *flag.hint == '\0'
                              ? command.add_flag_callback(
                                    names, [store] { store(""); }, flag.help)
                              : command.add_option_function<std::string>(names, store, flag.help)
                                    ->type_name(flag.hint);
    option->group(group);
}

void add_scene(CLI::App& command, Request& request, Command kind) {
    std::string scenes = kind == Command::Export ? "One of" : "A .gltf or .glb file, or one of";
    for (const std::string_view builtin : builtin::names()) (scenes += ' ') += builtin;
    CLI::Option* scene = command.add_option("SCENE", request.scenes, scenes)->type_name("");
    if (kind != Command::Bench) scene->expected(1)->allow_extra_args(false);
    scene->required(kind == Command::Export);
}

void add_command(CLI::App& app, Request& request, Command kind, const char* name,
                 const char* help) {
    CLI::App& command = *app.add_subcommand(name, help);
    command.callback([&request, kind] { request.command = kind; });
    if (kind != Command::Shader) add_scene(command, request, kind);
    for (const GeneralFlag& flag : kGeneralFlags) {
        if ((flag.commands >> static_cast<unsigned>(kind) & 1U) != 0) {
            add_flag(command, request.flags, flag, "Options");
        }
    }
    if (kind == Command::Export || kind == Command::Shader) return;
    for (const LightFlag& flag : light_flags()) {
        add_flag(command, request.flags, {kDrawing, flag.name, flag.hint, flag.help}, flag.group);
    }
    for (const GeneralFlag& flag : kPlannerFlags) add_flag(command, request.flags, flag, "Maps");
}

}  // namespace

std::optional<Request> parse_arguments(int count, const char* const* arguments) {
    Request request;
    CLI::App app(
        "Real-time shadows, scored against ray tracing.\n"
        "With no arguments, renders the demo to gnomon.png.",
        "gnomon");
    app.require_subcommand(0, 1);
    app.set_version_flag("--version", "gnomon " GNOMON_VERSION_STRING);
    app.get_formatter()->column_width(36);
    add_command(app, request, Command::Render, "render", "Draw a scene to a PNG");
    add_command(app, request, Command::Check, "check",
                "Score one light's shadows against ray tracing");
    add_command(app, request, Command::Bench, "bench",
                "Measure what shadows cost; stage and city by default");
    add_command(app, request, Command::View, "view", "Open a scene in a window");
    add_command(app, request, Command::Shader, "shader", "Print the shaders that a host needs");
    add_command(app, request, Command::Export, "export", "Write a built-in scene as a .glb");
    try {
        app.parse(count, arguments);
    } catch (const CLI::Success& done) {
        app.exit(done);
        return std::nullopt;
    } catch (const CLI::ParseError& error) {
        throw UsageError(std::string(error.what()) + " (see --help)");
    }
    return request;
}

std::optional<Value> find_library_flag(const Flags& flags) {
    for (const LightFlag& flag : light_flags()) {
        if (flags.contains(flag.name)) return find(flags, flag.name);
    }
    for (const GeneralFlag& flag : kPlannerFlags) {
        if (flags.contains(flag.names)) return find(flags, flag.names);
    }
    return std::nullopt;
}

}  // namespace gnomon::cli
