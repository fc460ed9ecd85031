#pragma once

// The one header that brings in ONNX Runtime's own. Only files in this folder include it.

#include <onnxruntime/core/session/onnxruntime_cxx_api.h>

#include "models/runtime/session.hpp"

namespace pinakes::models {

struct Session::State {
  std::shared_ptr<const void> weights;  ///< What the graph's constants point into.
  Ort::Session session;
};

[[nodiscard]] Ort::Env& runtime();
[[nodiscard]] Ort::SessionOptions session_options();
[[nodiscard]] ONNXTensorElementDataType onnx_type(Element element);
/// A tensor over memory that stays the caller's.
[[nodiscard]] Ort::Value borrowed(Element element, const void* data, const Shape& shape);

}  // namespace pinakes::models
