#include "catalogue/stored.hpp"

#include "catalogue/contents.hpp"
#include "core/entry.hpp"
#include "core/json.hpp"
#include "core/printable.hpp"

namespace pinakes::catalogue {

template <class T>
std::string Stored<T>::write(const T& value) {
  return valid_utf8(to_json(value));
}

template <class T>
T Stored<T>::read(std::string_view json) {
  return from_json<T>(json);
}

template struct Stored<Description>;
template struct Stored<Finding>;
template struct Stored<Place>;
template struct Stored<std::vector<Evidence>>;

}  // namespace pinakes::catalogue
