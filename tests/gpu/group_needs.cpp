#include "gpu/group_needs.h"

#include <cstring>
#include <map>

namespace gnomon::test {
namespace {

// Numbers from the SPIR-V specification.
enum Op : uint32_t {
    ExecutionMode = 16,
    Capability = 17,
    TypeBool = 20,
    TypeInt = 21,
    TypeFloat = 22,
    TypeArray = 28,
    TypeStruct = 30,
    TypePointer = 32,
    Constant = 43,
    ConstantComposite = 44,
    SpecConstant = 50,
    SpecConstantComposite = 51,
    SpecConstantOp = 52,
    Variable = 59,
    Decorate = 71,
    CompositeExtract = 81,
    IAdd = 128,
    IMul = 132,
};
constexpr uint32_t kLocalSize = 17;
constexpr uint32_t kGroupNonUniform = 61;
constexpr uint32_t kWorkgroup = 4;
constexpr uint32_t kSpecId = 1;
constexpr uint32_t kBuiltIn = 11;
constexpr uint32_t kWorkgroupSize = 25;

class Reader {
public:
    explicit Reader(const VkSpecializationInfo* constants) : constants_(constants) {}

    void read(uint32_t op, std::span<const uint32_t> args) {
        if (op == Capability) {
            needs.subgroups = needs.subgroups || args[0] == kGroupNonUniform;
        } else if (op == ExecutionMode && args[1] == kLocalSize) {
            needs.threads = args[2] * args[3] * args[4];
        } else if (op == Decorate && args[1] == kSpecId) {
            specialise(args[0], args[2]);
        } else if (op == Decorate && args[1] == kBuiltIn && args[2] == kWorkgroupSize) {
            group_size_ = args[0];
        } else if (op == Variable && args[2] == kWorkgroup) {
            needs.shared_bytes += bytes_of(args[0]);
        } else if (op >= TypeBool && op <= TypePointer) {
            types_[args[0]] = {op, args};
        } else if (op >= Constant && op <= SpecConstantOp) {
            read_constant(op, args);
        }
    }

    GroupNeeds needs;

private:
    void specialise(uint32_t id, uint32_t constant) {
        for (uint32_t i = 0; constants_ != nullptr && i < constants_->mapEntryCount; ++i) {
            if (const auto& entry = constants_->pMapEntries[i]; entry.constantID == constant) {
                std::memcpy(&values_[id],
                            static_cast<const char*>(constants_->pData) + entry.offset, 4);
            }
        }
    }

    void read_constant(uint32_t op, std::span<const uint32_t> args) {
        const uint32_t id = args[1];
        if (op == Constant || op == SpecConstant) {
            values_.emplace(id, args[2]);
        } else if (op == ConstantComposite || op == SpecConstantComposite) {
            parts_[id] = args.subspan(2);
            if (id == group_size_) {
                needs.threads = values_.at(args[2]) * values_.at(args[3]) * values_.at(args[4]);
            }
        } else if (op == SpecConstantOp && args[2] == CompositeExtract) {
            values_[id] = values_.at(parts_.at(args[3])[args[4]]);
        } else if (op == SpecConstantOp && (args[2] == IAdd || args[2] == IMul) &&
                   values_.contains(args[3]) && values_.contains(args[4])) {
            values_[id] = args[2] == IAdd ? values_[args[3]] + values_[args[4]]
                                          : values_[args[3]] * values_[args[4]];
        }
    }

    uint32_t bytes_of(uint32_t type) const {
        const auto& [op, args] = types_.at(type);
        if (op == TypePointer) return bytes_of(args[2]);
        if (op == TypeArray) return bytes_of(args[1]) * values_.at(args[2]);
        if (op == TypeBool || op == TypeInt || op == TypeFloat) return 4;
        if (op != TypeStruct) return bytes_of(args[1]) * (args[2] == 3 ? 4 : args[2]);
        uint32_t sum = 0;
        for (const uint32_t member : args.subspan(1)) sum += bytes_of(member);
        return sum;
    }

    const VkSpecializationInfo* constants_;
    uint32_t group_size_ = 0;
    std::map<uint32_t, uint32_t> values_;  // these three by id
    std::map<uint32_t, std::span<const uint32_t>> parts_;
    std::map<uint32_t, std::pair<uint32_t, std::span<const uint32_t>>> types_;
};

}  // namespace

GroupNeeds group_needs(std::span<const uint32_t> code, const VkSpecializationInfo* constants) {
    constexpr size_t kHeaderWords = 5;
    Reader reader(constants);
    for (size_t at = kHeaderWords; at < code.size(); at += code[at] >> 16) {
        reader.read(code[at] & 0xFFFF, code.subspan(at + 1, (code[at] >> 16) - 1));
    }
    return reader.needs;
}

}  // namespace gnomon::test
