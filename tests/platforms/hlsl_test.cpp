// The HLSL compiles in silence under Microsoft's own compilers.
#include <d3dcompiler.h>
#include <wrl/client.h>

#include <gtest/gtest.h>

// After <windows.h>, which is part of the test.
#include "gnomon/gnomon.h"
#include "gnomon/planner.h"
#include "gnomon/shaders.h"

namespace gnomon::test {
namespace {

using Microsoft::WRL::ComPtr;

// The little of DXC's interface that is called here, since mingw-w64 has no header for it.
constexpr GUID kDxcCompilerClass{
    0x73e22d93, 0xe6ce, 0x47f3, {0xb5, 0xbf, 0xf0, 0x66, 0x4f, 0x39, 0xc1, 0xb0}};
constexpr GUID kDxcCompiler3{
    0x228b4687, 0x5a6a, 0x4730, {0x90, 0x0c, 0x97, 0x02, 0xb2, 0x20, 0x3f, 0x54}};
constexpr GUID kDxcOperationResult{
    0xcedb484a, 0xd4e9, 0x445a, {0xb9, 0x91, 0xca, 0x21, 0xca, 0x15, 0x7d, 0xc2}};

}  // namespace

// Outside the anonymous namespace, where the compiler would take them to have no implementation.
struct DxcSource {
    const void* text;
    size_t size;
    UINT encoding;
};

struct DxcResult : IUnknown {
    virtual HRESULT WINAPI status(HRESULT* status) = 0;
    virtual HRESULT WINAPI code(ID3DBlob** code) = 0;
    virtual HRESULT WINAPI log(ID3DBlob** log) = 0;
};

struct DxcCompiler : IUnknown {
    virtual HRESULT WINAPI compile(const DxcSource* source, const wchar_t** arguments, UINT count,
                                   IUnknown* includes, const GUID& wanted, DxcResult** result) = 0;
};

namespace {

// A compiler's warnings and errors. `stage` is vs, ps or cs.
using Compiler = std::string (*)(const std::string& text, const std::string& stage);

std::string complaints(HRESULT status, const ComPtr<ID3DBlob>& log) {
    const bool logged = log && log->GetBufferSize() > 1;
    return (FAILED(status) ? "failed\n" : "") +
           (logged ? std::string(static_cast<char*>(log->GetBufferPointer()), log->GetBufferSize())
                   : "");
}

std::string fxc(const std::string& text, const std::string& stage) {
    ComPtr<ID3DBlob> code;
    ComPtr<ID3DBlob> log;
    const HRESULT status =
        D3DCompile(text.data(), text.size(), "text", nullptr, nullptr, "main",
                   (stage + "_5_0").c_str(), D3DCOMPILE_ENABLE_STRICTNESS, 0, &code, &log);
    return complaints(status, log);
}

template <int kYear>
std::string dxc(const std::string& text, const std::string& stage) {
    using Create = HRESULT(WINAPI*)(const GUID&, const GUID&, DxcCompiler**);
    static const auto create = reinterpret_cast<Create>(reinterpret_cast<void*>(
        GetProcAddress(LoadLibraryA("dxcompiler.dll"), "DxcCreateInstance")));
    ComPtr<DxcCompiler> compiler;
    if (create == nullptr || FAILED(create(kDxcCompilerClass, kDxcCompiler3, &compiler))) {
        throw std::runtime_error("dxcompiler.dll is not beside this program");
    }
    const std::wstring profile = std::wstring(stage.begin(), stage.end()) + L"_6_0";
    const std::wstring year = std::to_wstring(kYear);
    const wchar_t* arguments[] = {L"-T", profile.c_str(), L"-HV", year.c_str()};
    const DxcSource source{text.data(), text.size(), CP_UTF8};
    ComPtr<DxcResult> result;
    ComPtr<ID3DBlob> log;
    HRESULT status =
        compiler->compile(&source, arguments, 4, nullptr, kDxcOperationResult, &result);
    if (SUCCEEDED(status)) {
        result->status(&status);
        result->log(&log);
    }
    return complaints(status, log);
}

// Every field comes from the host, so that no branch is compiled away.
constexpr const char* kShading = R"(
cbuffer Host : register(b0) { GnomonReceiver given; uint light; };
float shade(float3 offset) {
    GnomonReceiver receiver = given;
    receiver.position += offset;
    return gnomon_visibility(light, receiver);
}
)";
constexpr const char* kPixelShader = R"(
float4 main(float3 offset : POSITION) : SV_Target { return shade(offset); }
)";
constexpr const char* kComputeShader = R"(
RWTexture2D<float> mask : register(u0);
[numthreads(8, 8, 1)] void main(uint3 id : SV_DispatchThreadID) { mask[id.xy] = shade(float3(id)); }
)";

std::string must(Result<std::string> text) {
    return std::move(text).or_else([](const char* message) { throw std::runtime_error(message); });
}

class Hlsl : public testing::TestWithParam<Compiler> {
protected:
    static void expect_silence(shaders::ReceiverOptions options) {
        const auto library = [&](shaders::Accessors accessors) {
            options.accessors = accessors;
            return must(shaders::receiver_library(shaders::Language::Hlsl, options)) + kShading;
        };
        EXPECT_EQ(GetParam()(library(shaders::Accessors::Texture) + kPixelShader, "ps"), "");
        EXPECT_EQ(GetParam()(library(shaders::Accessors::Buffer) + kComputeShader, "cs"), "");
    }
};

TEST_P(Hlsl, WarningsAreHeard) {
    const std::string said =
        GetParam()("float4 main(float4 a : A) : SV_Target { float3 b = a; return b.xyzz; }", "ps");
    EXPECT_NE(said.find("truncation"), std::string::npos) << said;
}

TEST_P(Hlsl, Rays) {
    expect_silence({.methods = method_bit(Method::Rays)});
    expect_silence(
        {.soft_lights = false, .methods = method_bit(Method::Rays), .translucent = false});
}

TEST_P(Hlsl, Atlas) {
    expect_silence({});
    for (FilterSet filter = 1; filter < kAllFilters; filter *= 2) {
        expect_silence({.filters = filter, .soft_lights = false});
    }
}

TEST_P(Hlsl, Both) {
    expect_silence({.methods = method_bit(Method::Rays) | method_bit(Method::Atlas)});
}

TEST_P(Hlsl, Commands) {
    using enum shaders::CommandShader;
    for (const shaders::CommandShader shader : {Cover, Clear, Copy, Blur}) {
        EXPECT_EQ(GetParam()(must(shaders::command_shader(shaders::Language::Hlsl, shader)),
                             shader == Cover ? "vs" : "ps"),
                  "");
    }
}

INSTANTIATE_TEST_SUITE_P(Fxc, Hlsl, testing::Values(fxc));
INSTANTIATE_TEST_SUITE_P(Dxc2018, Hlsl, testing::Values(dxc<2018>));
INSTANTIATE_TEST_SUITE_P(Dxc2021, Hlsl, testing::Values(dxc<2021>));

}  // namespace
}  // namespace gnomon::test
