// The examples' marked lines, and the guides that quote and count them.
#include <algorithm>
#include <filesystem>
#include <fstream>

#include <gtest/gtest.h>

namespace {

namespace fs = std::filesystem;
using Lines = std::vector<std::string>;

const fs::path kRoot = GNOMON_SOURCE_DIR;

std::string trimmed(std::string line) {
    line.erase(0, line.find_first_not_of(' '));
    return line.erase(line.find_last_not_of(' ') + 1);
}

Lines lines_of(const fs::path& path) {
    std::ifstream file(path);
    EXPECT_TRUE(file) << path;
    Lines lines;
    for (std::string line; std::getline(file, line);) {
        lines.push_back(trimmed(line));
    }
    return lines;
}

std::string code_of(const std::string& line) {
    return trimmed(line.substr(0, line.find("//")));
}

// Counts lines of code that end in `// SHADOWS`, or stand between `// SHADOWS BEGIN` and its END.
// No other code may speak of shadows.
int marked_lines(const fs::path& path) {
    int count = 0;
    bool inside = false;
    for (const std::string& line : lines_of(path)) {
        inside = (inside || line == "// SHADOWS BEGIN") && line != "// SHADOWS END";
        std::string code = code_of(line);
        std::transform(code.begin(), code.end(), code.begin(),
                       [](unsigned char c) { return std::tolower(c); });
        if (inside || line.ends_with("// SHADOWS")) {
            count += code.empty() ? 0 : 1;
        } else {
            EXPECT_TRUE(code.find("gnomon") == std::string::npos &&
                        code.find("shadow") == std::string::npos)
                << path << " has an unmarked line: " << line;
        }
    }
    EXPECT_FALSE(inside) << path;
    return count;
}

int marked_lines_in(const std::string& folder) {
    int count = 0;
    for (const fs::path& path : fs::directory_iterator(kRoot / "examples" / folder)) {
        count += marked_lines(path);
    }
    return count;
}

TEST(Guides, CountTheShadowLinesOfEachHostAndFewAreNeeded) {
    // The Vulkan host includes no shared file that has any.
    const int shared = marked_lines_in("common");
    EXPECT_EQ(shared, marked_lines(kRoot / "examples/common/shadow_scene.h"));
    const Lines table = lines_of(kRoot / "examples/README.md");
    for (const auto& [host, more, most] : {std::tuple<std::string, int, int>{"vulkan", 0, 60},
                                           {"opengl", shared, 150},
                                           {"webgpu", shared, 150},
                                           {"d3d11", 0, 200}}) {
        const int count = marked_lines_in(host) + more;
        EXPECT_LE(count, most) << host;
        const std::string start = "| `" + host + "/`";
        const std::string end = "| " + std::to_string(count) + " |";
        EXPECT_TRUE(std::any_of(
            table.begin(), table.end(),
            [&](const std::string& row) { return row.starts_with(start) && row.ends_with(end); }))
            << "examples/README.md should give " << count << " for " << host;
    }
}

// The lines that have code, without indentation or comments.
std::string bare(Lines::const_iterator first, Lines::const_iterator last) {
    std::string text = "\n";
    for (; first != last; ++first) {
        if (const std::string code = code_of(*first); !code.empty()) {
            text.append(code).append("\n");
        }
    }
    return text;
}

// Each block of code follows `<!-- PATH -->`, and is a run of that file's lines.
TEST(Guides, QuoteOnlyCodeThatIsCompiled) {
    int quotes = 0;
    std::vector<fs::path> guides{kRoot / "README.md"};
    for (const fs::path& path : fs::directory_iterator(kRoot / "docs")) {
        if (path.filename().string().starts_with("integration")) {
            guides.push_back(path);
        }
    }
    for (const fs::path& path : guides) {
        const Lines guide = lines_of(path);
        for (auto line = guide.begin(); line != guide.end(); ++line) {
            if (!line->starts_with("```") || *line == "```" || *line == "```sh") {
                continue;
            }
            const std::string& label = *std::prev(line);
            ASSERT_TRUE(label.starts_with("<!-- ")) << path << ": no source for " << line[1];
            const Lines source = lines_of(kRoot / label.substr(5, label.size() - 9));
            const std::string quote = bare(line + 1, std::find(line, guide.end(), "```"));
            EXPECT_NE(bare(source.begin(), source.end()).find(quote), std::string::npos)
                << path << " quotes what is not in " << label << quote;
            ++quotes;
        }
    }
    EXPECT_GT(quotes, 0);
}

}  // namespace
