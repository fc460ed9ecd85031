#pragma once

#include <memory>
#include <string>

#include "models/hub/choice.hpp"

namespace pinakes::testing {

/// A real model's files, downloaded unless they are in the cache.
inline std::unique_ptr<models::Source> hub_model(const std::string& name) {
  static const auto hub = models::Hub::from_environment({});
  return std::move(models::sources_of(models::pin_of(name, hub), hub).front());
}

}  // namespace pinakes::testing
