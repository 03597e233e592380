#include <sys/resource.h>

#include <csignal>

#include "scene/support.h"

namespace gnomon::scene::test {
namespace {

namespace fs = std::filesystem;
using Files = WithFiles;

TEST_F(Files, WritingReplacesTheFileAndLeavesNothingElse) {
    const fs::path path = put("out", std::string("a longer first version"));
    write_file(path, std::vector<uint8_t>{1, 2, 3});
    EXPECT_THAT(read_file(path), testing::ElementsAre(1, 2, 3));
    EXPECT_EQ(std::distance(fs::directory_iterator(folder()), {}), 1);
}

TEST_F(Files, WritingGoesThroughALink) {
    const fs::path real = put("real", std::string("old"));
    fs::create_symlink(real, folder() / "link");
    write_file(folder() / "link", std::vector<uint8_t>{7});
    EXPECT_THAT(read_file(real), testing::ElementsAre(7));
}

TEST_F(Files, ChecksAndFailuresCreateNothing) {
    check_writable(folder() / "fine.png");
    EXPECT_THAT([&] { check_writable(folder() / "absent/a.png"); }, refuses("absent/a.png"));
    EXPECT_THAT([&] { check_writable(folder()); }, refuses("directory"));
    EXPECT_THAT([&] { write_file(folder() / "absent/a.png", {}); }, refuses("cannot write"));
    EXPECT_THAT([&] { read_file(folder() / "absent"); }, refuses("cannot read"));
    EXPECT_THAT([&] { read_file(folder()); }, refuses("directory"));
    EXPECT_TRUE(fs::is_empty(folder()));
}

// The quota's signal comes in mid-write, and stands in for the user's timing.
TEST_F(Files, AnInterruptedWriteLeavesTheOldFileAndNothingElse) {
    const fs::path path = put("out", std::string("1"));
    const auto write_until_interrupted = [&] {
        const rlimit quota{4096, 4096};
        setrlimit(RLIMIT_FSIZE, &quota);
        std::signal(SIGINT, SIG_DFL);
        std::signal(SIGXFSZ, [](int) { std::raise(SIGINT); });
        EXPECT_ANY_THROW(write_file(path, std::vector<uint8_t>(1 << 20)));
    };
    EXPECT_EXIT(write_until_interrupted(), testing::KilledBySignal(SIGINT), "");
    EXPECT_THAT(read_file(path), testing::ElementsAre('1'));
    EXPECT_EQ(std::distance(fs::directory_iterator(folder()), {}), 1);
}

}  // namespace
}  // namespace gnomon::scene::test
