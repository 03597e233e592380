#include "shaders/prune.h"

#include <set>

#include "shaders/text.h"

namespace gnomon::shaders {

std::string reachable_from(std::span<const Declaration> declarations,
                           std::span<const std::string_view> roots) {
    std::set<std::string> used(roots.begin(), roots.end());
    std::string kept;
    // A name is declared before it is used, so one pass from the end finds them all.
    for (size_t i = declarations.size(); i-- > 0;) {
        const Declaration& declaration = declarations[i];
        if (roots.empty() || used.contains(declaration.name)) {
            for (const Token& token : tokenize(declaration.text)) {
                used.insert(token.text);
            }
            kept.insert(0, declaration.text);
        } else if (declaration.text.starts_with("\n\n") && !kept.starts_with("\n\n")) {
            kept.insert(0, kept.empty() ? "" : "\n");  // the blank line that set its group apart
        }
    }
    return kept;
}

}  // namespace gnomon::shaders
