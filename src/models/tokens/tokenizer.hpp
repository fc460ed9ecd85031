#pragma once

#include <cstdint>
#include <memory>
#include <string_view>
#include <vector>

#include "models/source.hpp"

namespace pinakes::models {

/// Text to the token ids that a model was trained on. Safe from any thread.
class Tokenizer {
 public:
  virtual ~Tokenizer() = default;
  /// At most `most` ids, the model's own start and end marks included, and no padding.
  [[nodiscard]] virtual std::vector<std::int32_t> encode(std::string_view text, std::size_t most) const = 0;
};

/// BERT's WordPiece, XLM-R's unigrams or Gemma's byte pairs as SigLIP 2 uses them (lower case, only an end mark),
/// whichever the model comes with. Text that spells a mark, such as "</s>", stays text.
[[nodiscard]] std::unique_ptr<Tokenizer> load_tokenizer(const Source& source);

}  // namespace pinakes::models
