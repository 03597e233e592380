// Matrices in and out, in the host's type and order.
#include "c/call.h"

namespace gnomon::c {
namespace {

bool is_order(gnomon_order order) {
    return order == GNOMON_COLUMN_MAJOR || order == GNOMON_ROW_MAJOR;
}

// The place in a matrix of the host's i-th number.
auto& element_of(auto& matrix, gnomon_order order, size_t i) {
    return order == GNOMON_COLUMN_MAJOR ? matrix.columns[i / 4][i % 4]
                                        : matrix.columns[i % 4][i / 4];
}

template <class Number>
gnomon_matrix read_matrix(const Number* elements, gnomon_order order) {
    const bool valid = elements != nullptr && is_order(order);
    gnomon_matrix matrix{};
    for (size_t i = 0; i < 16; ++i) {
        element_of(matrix, order, i) =
            valid ? elements[i] : std::numeric_limits<double>::quiet_NaN();
    }
    return matrix;
}

template <class Number>
gnomon_status write_matrix(const gnomon_matrix* matrix, gnomon_order order, Number* elements) {
    GNOMON_NEED(elements);
    GNOMON_NEED(matrix);
    if (!is_order(order)) {
        return {GNOMON_ERROR_INVALID_ARGUMENT,
                "the order must be GNOMON_COLUMN_MAJOR or GNOMON_ROW_MAJOR"};
    }
    const gnomon_matrix copy = *matrix;  // `elements` may be the matrix itself
    for (size_t i = 0; i < 16; ++i) elements[i] = static_cast<Number>(element_of(copy, order, i));
    return as<gnomon_status>(Status{});
}

}  // namespace

// A function with C linkage is the same function in any namespace.
extern "C" {

gnomon_matrix gnomon_identity_matrix() {
    return as<gnomon_matrix>(kIdentity);
}

gnomon_matrix gnomon_matrix_from_floats(const float* elements, gnomon_order order) {
    return read_matrix(elements, order);
}

gnomon_matrix gnomon_matrix_from_doubles(const double* elements, gnomon_order order) {
    return read_matrix(elements, order);
}

gnomon_status gnomon_matrix_to_floats(const gnomon_matrix* matrix, gnomon_order order,
                                      float* elements) {
    return write_matrix(matrix, order, elements);
}

gnomon_status gnomon_matrix_to_doubles(const gnomon_matrix* matrix, gnomon_order order,
                                       double* elements) {
    return write_matrix(matrix, order, elements);
}

}  // extern "C"
}  // namespace gnomon::c
