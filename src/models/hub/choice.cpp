#include "models/hub/choice.hpp"

#include <ranges>

#include "core/log.hpp"
#include "models/hub/repository.hpp"

namespace pinakes::models {
namespace {

std::vector<std::string> parts_of(const std::string& joined) {
  std::vector<std::string> parts;
  for (const auto part : std::views::split(joined, '+')) parts.emplace_back(part.begin(), part.end());
  return parts;
}

}  // namespace

Pin pin_of(const std::string& name, const Hub& hub) {
  if (name.empty()) throw Error{Fault::usage, "a model's name is empty"};
  if (name == tesseract_name) return {name};
  if (name.starts_with('/') || name.starts_with('.') || std::filesystem::is_directory(name)) {
    return {FolderSource{std::filesystem::weakly_canonical(name)}.name()};
  }
  Pin pin{name};
  for (const auto& part : parts_of(name)) {
    pin.revision += (pin.revision.empty() ? "" : "+") + Repository{hub, part}.commit();
  }
  return pin;
}

std::vector<std::unique_ptr<Source>> sources_of(const Pin& pin, const Hub& hub) {
  std::vector<std::unique_ptr<Source>> sources;
  if (pin.name.starts_with('/')) {
    sources.push_back(std::make_unique<FolderSource>(pin.name));
    return sources;
  }
  for (const auto& [name, commit] : std::views::zip(parts_of(pin.name), parts_of(pin.revision))) {
    sources.push_back(std::make_unique<Repository>(hub, name, commit));
  }
  return sources;
}

Pin first_usable(const std::vector<std::string>& names, const Hub& hub, const std::function<void(const Pin&)>& load) {
  for (auto name = names.begin();; ++name) {
    try {
      auto pin = pin_of(*name, hub);
      load(pin);
      return pin;
    } catch (const Error& error) {
      const bool lasting = error.fault() == Fault::refused || error.fault() == Fault::bad_input;
      if (!lasting || name + 1 == names.end()) throw;
      log::warn(std::format("{}. Using {} instead.", error.what(), name[1]));
    }
  }
}

}  // namespace pinakes::models
