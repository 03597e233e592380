// A light's shadow options as a table, from which the panel and the C++ text are both made.
#pragma once

#include <variant>
#include <vector>

#include "gnomon/light.h"

namespace gnomon::viewer {

enum class Group { Light, Filter, Fit, Bias, Map };

// One of the library's enums. The names are the enumerators', in order.
struct Choice {
    uint8_t* value;
    const char* type;
    std::vector<const char*> names;
};

// A whole number with few legal values.
struct Steps {
    uint32_t* value;
    std::vector<uint32_t> legal;
    uint32_t automatic = 0;  // the value that is shown by that name
};

struct Count {
    uint32_t* value;
    uint32_t low;
    uint32_t high;
};

enum class Scale { Linear, Logarithmic, Angle, Distance };  // a distance may be kUnlimited

struct Number {
    float* value;
    float low;
    float high;
    Scale scale = Scale::Linear;
};

struct Field {
    Group group;
    const char* label;
    const char* path;  // from a LightOptions, in C++
    bool applies;      // otherwise the library wants it left at its default
    std::variant<bool*, Choice, Steps, Count, Number> value;

    double get() const;
    void set(double number) const;
};

// They point into `light`. The bias comes last, and only if the light has one; up to there the list
// is the same for all lights. `size` is the scene's in metres, and sets the sliders' ranges.
std::vector<Field> fields_of(LightOptions& light, float size = 1.0F);

// Returns the fields that no longer apply to their defaults, and gives a fit that needs planes some
// that suit a scene of `size`.
void tidy(LightOptions& light, float size);

// Gives `light` what was changed from `before` to `after` in another, as far as that applies to it.
void repeat_edit(LightOptions before, LightOptions after, LightOptions& light, float size);

}  // namespace gnomon::viewer
