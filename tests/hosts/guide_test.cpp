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

// Lines of code that end in `// SHADOWS`, or stand between `// SHADOWS BEGIN` and its END; and
// those marked ATLAS, which only --maps atlas needs. No other code may speak of shadows.
struct Marked {
    int shadows = 0;
    int atlas = 0;
};

void count_marked(const fs::path& path, Marked& marked) {
    int* block = nullptr;
    for (const std::string& line : lines_of(path)) {
        int* count = block;
        for (const auto& [mark, its] :
             {std::pair{std::string("// SHADOWS"), &marked.shadows}, {"// ATLAS", &marked.atlas}}) {
            if (line == mark + " BEGIN") block = its;
            if (line == mark + " END") block = nullptr;
            if (line.ends_with(mark)) count = its;
        }
        std::string code = code_of(line);
        std::transform(code.begin(), code.end(), code.begin(),
                       [](unsigned char c) { return std::tolower(c); });
        if (count != nullptr) {
            *count += code.empty() ? 0 : 1;
            continue;
        }
        for (const char* word : {"gnomon", "shadow", "planner", "atlas_"}) {
            EXPECT_EQ(code.find(word), std::string::npos) << path << " has not marked: " << line;
        }
    }
    EXPECT_EQ(block, nullptr) << path;
}

Marked marked_in(const std::string& folder) {
    Marked marked;
    for (const fs::path& path : fs::directory_iterator(kRoot / "examples" / folder)) {
        count_marked(path, marked);
    }
    return marked;
}

TEST(Guides, CountTheShadowLinesOfEachHostAndFewAreNeeded) {
    const Marked shared = marked_in("common");
    EXPECT_EQ(shared.shadows, 0);
    const Lines table = lines_of(kRoot / "examples/README.md");
    for (const auto& [host, most] : {std::pair{std::string("opengl"), 29},
                                     {"webgpu", 29},
                                     {"c", 29},
                                     {"vulkan", 60},
                                     {"d3d11", 200}}) {
        const Marked marked = marked_in(host);
        EXPECT_LE(marked.shadows, most) << host;
        std::string counts = std::to_string(marked.shadows);
        if (marked.atlas > 0) {
            EXPECT_LE(marked.atlas + shared.atlas, 150) << host;
            counts += "; the atlas, " + std::to_string(marked.atlas + shared.atlas);
        }
        const std::string start = "| `" + host + "/`";
        const std::string end = "| " + counts + " |";
        EXPECT_TRUE(std::any_of(
            table.begin(), table.end(),
            [&](const std::string& row) { return row.starts_with(start) && row.ends_with(end); }))
            << "examples/README.md should give " << counts << " for " << host;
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
    std::vector<fs::path> guides{kRoot / "README.md", kRoot / "docs/recipes.md"};
    for (const fs::path& path : fs::directory_iterator(kRoot / "docs")) {
        if (path.filename().string().starts_with("integration")) {
            guides.push_back(path);
        }
    }
    for (const fs::path& path : guides) {
        const Lines guide = lines_of(path);
        for (auto line = guide.begin(); line != guide.end(); ++line) {
            if (!line->starts_with("```") || *line == "```" || *line == "```sh" ||
                *line == "```mermaid") {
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
