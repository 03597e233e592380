#include "viewer/widgets.h"

#include <algorithm>
#include <cmath>

namespace gnomon::viewer {

bool pick(const char* label, int& index, int count, const std::function<std::string(int)>& name) {
    if (!ImGui::BeginCombo(label, name(index).c_str(), ImGuiComboFlags_HeightLarge)) return false;
    bool picked = false;
    const int before = index;
    for (int i = 0; i < count; ++i) {
        ImGui::PushID(i);
        if (ImGui::Selectable(name(i).c_str(), i == before)) {
            index = i;
            picked = true;
        }
        if (i == before) ImGui::SetItemDefaultFocus();
        ImGui::PopID();
    }
    ImGui::EndCombo();
    return picked;
}

bool pick(const char* label, int& index, const std::vector<const char*>& names) {
    return pick(label, index, static_cast<int>(names.size()),
                [&](int i) { return i < 0 ? "Other" : names[i]; });
}

bool edit(const char* label, bool* value) {
    return ImGui::Checkbox(label, value);
}

bool edit(const char* label, const Choice& choice) {
    return pick_enum(label, *choice.value, choice.names);
}

bool edit(const char* label, const Steps& steps) {
    const auto count = static_cast<int>(steps.legal.size());
    // A value from the command line may be none of these.
    auto index =
        static_cast<int>(std::ranges::find(steps.legal, *steps.value) - steps.legal.begin());
    const auto name = [&](int i) {
        const uint32_t value = i < count ? steps.legal[i] : *steps.value;
        return value == steps.automatic ? "Automatic" : std::to_string(value);
    };
    if (!pick(label, index, count, name)) return false;
    *steps.value = steps.legal[index];
    return true;
}

bool edit(const char* label, const Count& count) {
    return ImGui::SliderScalar(label, ImGuiDataType_U32, count.value, &count.low, &count.high, "%u",
                               ImGuiSliderFlags_AlwaysClamp);
}

bool edit(const char* label, const Number& number) {
    constexpr float kDegrees = 57.29578F;
    const float unit = number.scale == Scale::Angle ? kDegrees : 1.0F;
    const bool logarithmic = number.scale == Scale::Logarithmic || number.scale == Scale::Distance;
    const bool unlimited = *number.value == kUnlimited;
    // A logarithmic slider's finest step is the format's last digit.
    const int decimals = std::clamp(
        static_cast<int>(
            std::ceil(-std::log10(number.low > 0.0F ? 0.1F * number.low : 1e-3F * number.high))),
        2, 8);
    std::string format = number.scale == Scale::Angle
                             ? "%.1f\u00B0"
                             : "%." + std::to_string(logarithmic ? decimals : 2) + "f";
    if (unlimited) format = "Unlimited";
    float shown = unlimited ? number.high : *number.value * unit;
    if (!ImGui::SliderFloat(
            label, &shown, number.low * unit, number.high * unit, format.c_str(),
            (logarithmic ? ImGuiSliderFlags_Logarithmic : 0) | ImGuiSliderFlags_NoRoundToFormat) ||
        !std::isfinite(shown)) {
        return false;
    }
    *number.value =
        number.scale == Scale::Distance && shown >= number.high ? kUnlimited : shown / unit;
    if (number.scale == Scale::Angle)
        *number.value = std::clamp(*number.value, number.low, number.high);
    return true;
}

bool edit(const char* label, double& value, float low, float high, Scale scale) {
    auto single = static_cast<float>(value);
    if (!edit(label, Number{&single, low, high, scale})) return false;
    value = std::max(single, low);
    return true;
}

bool edit_point(const char* label, double* xyz, float size) {
    constexpr double kLimits[] = {-1e12, 1e12};
    return ImGui::DragScalarN(label, ImGuiDataType_Double, xyz, 3, 0.002F * size, &kLimits[0],
                              &kLimits[1], "%.2f",
                              ImGuiSliderFlags_AlwaysClamp | ImGuiSliderFlags_NoRoundToFormat);
}

bool row_button(const char* label, int index, int count) {
    if (index > 0) ImGui::SameLine();
    const auto left = static_cast<float>(count - index);
    const float gaps = (left - 1.0F) * ImGui::GetStyle().ItemSpacing.x;
    return ImGui::Button(label, {(ImGui::GetContentRegionAvail().x - gaps) / left, 0.0F});
}

void heading(const char* text) {
    ImGui::Spacing();
    note(text, kAccent);
}

void note(const std::string& text, ImU32 color) {
    ImGui::PushStyleColor(ImGuiCol_Text, color);
    ImGui::TextWrapped("%s", text.c_str());
    ImGui::PopStyleColor();
}

void hint(const char* text) {
    const bool on_label =
        ImGui::GetMousePos().x > ImGui::GetItemRectMin().x + ImGui::CalcItemWidth();
    if (on_label && ImGui::IsItemHovered() && !ImGui::IsItemActive()) ImGui::SetTooltip("%s", text);
}

}  // namespace gnomon::viewer
