#include "cli/output.hpp"
#include "core/json.hpp"
#include "core/printable.hpp"

namespace pinakes::cli {

template <class Output>
std::string as_json(const Output& output) {
  return valid_utf8(to_json(output));
}

template std::string as_json(const Record&);
template std::string as_json(const library::Found&);
template std::string as_json(const library::JobReport&);
template std::string as_json(const library::ModelReport&);
template std::string as_json(const library::SettingsReport&);

}  // namespace pinakes::cli
