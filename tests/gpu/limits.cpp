#include "gpu/limits.h"

#include <fstream>
#include <iomanip>
#include <map>

namespace gnomon::test {
namespace {

constexpr double kMargin = 1.12;
// The table is lavapipe's. A GPU snaps triangles and filters textures to other precisions.
constexpr double kOtherDriverMargin = 1.5;

std::map<std::string, double> read_table() {
    std::map<std::string, double> table;
    std::ifstream file(GNOMON_LIMITS);
    std::string key;
    for (double value = 0.0; file >> key >> value;) table[key] = value;
    return table;
}

void write_table(const std::map<std::string, double>& table) {
    std::ofstream file(GNOMON_LIMITS);
    for (const auto& [key, value] : table)
        file << key << '\t' << std::setprecision(4) << value << '\n';
}

}  // namespace

testing::AssertionResult within_limit(const std::string& name, double value, double grain) {
    const std::string key =
        std::string(testing::UnitTest::GetInstance()->current_test_info()->name()) + '/' + name;
    std::map<std::string, double> table = read_table();
    if (std::getenv("GNOMON_MEASURE") != nullptr) {
        table[key] = value;
        write_table(table);
    }
    const auto row = table.find(key);
    if (row == table.end()) {
        return testing::AssertionFailure() << key << " has not been measured: see limits.h";
    }
    const double margin = device().is_software() ? kMargin : kOtherDriverMargin;
    const double limit = std::max(row->second * margin, row->second + 2.0 * grain);
    return testing::AssertionResult(value <= limit)
           << key << " is " << value << "; it was " << row->second << ", and its limit is "
           << limit;
}

}  // namespace gnomon::test
