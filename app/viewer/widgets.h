// Small controls that the panels share. Each returns whether the user changed its value.
#pragma once

#include <functional>
#include <string>

#include <imgui.h>

#include "viewer/fields.h"

namespace gnomon::viewer {

inline constexpr ImU32 kAccent = IM_COL32(240, 176, 76, 255);
inline constexpr ImU32 kFault = IM_COL32(255, 130, 110, 255);

bool pick(const char* label, int& index, int count, const std::function<std::string(int)>& name);
// A negative index is none of the names.
bool pick(const char* label, int& index, const std::vector<const char*>& names);

template <class Enum>
bool pick_enum(const char* label, Enum& value, const std::vector<const char*>& names) {
    int index = static_cast<int>(value);
    if (!pick(label, index, names)) return false;
    value = static_cast<Enum>(index);
    return true;
}

bool edit(const char* label, bool* value);
bool edit(const char* label, const Choice& choice);
bool edit(const char* label, const Steps& steps);
bool edit(const char* label, const Count& count);
bool edit(const char* label, const Number& number);
bool edit(const char* label, double& value, float low, float high, Scale scale = Scale::Linear);
// `size` is the scene's, and sets how fast a drag moves.
bool edit_point(const char* label, double* xyz, float size);

// One of `count` buttons that fill a row.
bool row_button(const char* label, int index, int count);
void heading(const char* text);
void note(const std::string& text, ImU32 color = ImGui::GetColorU32(ImGuiCol_TextDisabled));
// For the last item, while the mouse is over its label.
void hint(const char* text);

}  // namespace gnomon::viewer
