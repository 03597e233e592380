#include <algorithm>
#include <csignal>
#include <cstdio>

#include "cli/commands.h"
#include "cli/shader.h"
#include "gpu/instance.h"

namespace {

using namespace gnomon;

constexpr int kFailure = 1;
constexpr int kBadUsage = 2;

int fail(int status, std::string message) {
    std::ranges::replace_if(
        message, [](unsigned char c) { return c < ' '; }, ' ');
    std::fprintf(stderr, "gnomon: %s\n", message.c_str());
    return status;
}

void run(const cli::Request& request) {
    switch (request.command) {
        case cli::Command::Render:
            return cli::run_render(request);
        case cli::Command::Check:
            return cli::run_check(request);
        case cli::Command::Bench:
            return cli::run_bench(request);
        case cli::Command::View:
            return cli::run_view(request);
        case cli::Command::Shader:
            return cli::run_shader(request);
        case cli::Command::Export:
            return cli::run_export(request);
    }
}

}  // namespace

int main(int count, char** arguments) {
    // A full quota or a closed pipe should fail the write, not end the program with a draft left.
    std::signal(SIGXFSZ, SIG_IGN);
    std::signal(SIGPIPE, SIG_IGN);
    try {
        if (const std::optional<cli::Request> request = cli::parse_arguments(count, arguments)) {
            run(*request);
        }
        if (const size_t messages = gpu::take_validation_messages().size(); messages > 0) {
            return fail(kFailure,
                        "Vulkan validation gave " + std::to_string(messages) + " messages");
        }
        const bool printed = std::fflush(stdout) == 0 && std::ferror(stdout) == 0;
        return printed ? 0 : fail(kFailure, "cannot write to standard output");
    } catch (const cli::UsageError& error) {
        return fail(kBadUsage, error.what());
    } catch (const std::bad_alloc&) {
        return fail(kFailure, "out of memory");
    } catch (const std::exception& error) {
        return fail(kFailure, error.what());
    }
}
