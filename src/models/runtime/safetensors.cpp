#include "models/runtime/safetensors.hpp"

#include <hwy/base.h>

#include <algorithm>
#include <cstring>
#include <numeric>

#include "core/error.hpp"
#include "core/json.hpp"

namespace pinakes::models {
namespace {

template <class Stored>
std::vector<float> widened(const StoredTensor& tensor) {
  std::vector<float> values(tensor.bytes.size() / sizeof(Stored));
  if (std::cmp_not_equal(values.size(), std::reduce(tensor.shape.begin(), tensor.shape.end(), 1L, std::multiplies{}))) {
    throw Error{Fault::bad_input, "a model's tensor does not have the size that its shape says"};
  }
  for (std::size_t i = 0; i < values.size(); ++i) {
    Stored value;
    hwy::CopyBytes<sizeof value>(&tensor.bytes[i * sizeof value], &value);
    values[i] = hwy::ConvertScalarTo<float>(value);
  }
  return values;
}

}  // namespace

std::vector<float> StoredTensor::floats() const {
  if (type == "F32") return widened<float>(*this);
  if (type == "F16") return widened<hwy::float16_t>(*this);
  if (type == "BF16") return widened<hwy::bfloat16_t>(*this);
  throw Error{Fault::bad_input, "a model's weights are of type {}; only F32, F16 and BF16 can be used", type};
}

StoredTensor StoredTensor::row(std::int64_t index) const {
  if (index < 0 || index >= shape.at(0)) {
    throw Error{Fault::bad_input, "a model's table of {} rows has no row {}", shape.at(0), index};
  }
  const auto size = bytes.size() / shape[0];
  return {type, {shape.begin() + 1, shape.end()}, bytes.subspan(index * size, size)};
}

Safetensors::Safetensors(const std::filesystem::path& file) : file_{file} {
  const auto damaged = [&] { return Error{Fault::bad_input, "{} is damaged or cut short", file.string()}; };
  const auto bytes = file_.bytes();
  std::uint64_t header_size = 0;
  if (bytes.size() < sizeof header_size) throw damaged();
  std::memcpy(&header_size, bytes.data(), sizeof header_size);
  if (header_size > bytes.size() - sizeof header_size) throw damaged();
  const auto data = std::as_bytes(std::span{bytes.substr(sizeof header_size + header_size)});
  const auto header = parse_json(bytes.substr(sizeof header_size, header_size), file.string());
  try {
    for (const auto& [name, entry] : header.as_object()) {
      if (name == "__metadata__") continue;
      const auto [begin, end] = value_to<std::array<std::size_t, 2>>(entry.at("data_offsets"));
      if (begin > end || end > data.size()) throw damaged();
      tensors_[name] = {value_to<std::string>(entry.at("dtype")), value_to<Shape>(entry.at("shape")),
                        data.subspan(begin, end - begin)};
    }
  } catch (const boost::system::system_error&) {
    throw damaged();
  }
}

void write_safetensors(const std::filesystem::path& file, const StoredTensors& tensors) {
  // The format allows no gaps, so tensors that would shift their followers go last.
  std::vector<const StoredTensors::value_type*> order;
  for (const auto& entry : tensors) order.push_back(&entry);
  std::ranges::stable_partition(order, [](const auto* entry) { return entry->second.bytes.size() % 64 == 0; });

  boost::json::object entries;
  std::size_t offset = 0;
  for (const auto* entry : order) {
    const auto& [name, tensor] = *entry;
    entries[name] = {{"dtype", tensor.type},
                     {"shape", boost::json::value_from(tensor.shape)},
                     {"data_offsets", {offset, offset + tensor.bytes.size()}}};
    offset += tensor.bytes.size();
  }
  auto header = serialize(entries);
  header.resize((header.size() + 8 + 63) / 64 * 64 - 8, ' ');
  const std::uint64_t header_size = header.size();
  write_file(file, [&](const Append& append) {
    append({reinterpret_cast<const char*>(&header_size), sizeof header_size});
    append(header);
    for (const auto* entry : order) {
      append({reinterpret_cast<const char*>(entry->second.bytes.data()), entry->second.bytes.size()});
    }
  });
}

}  // namespace pinakes::models
