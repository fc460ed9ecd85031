#include "models/pins.hpp"

#include <boost/algorithm/string/case_conv.hpp>
#include <mutex>
#include <variant>

#include "core/json.hpp"
#include "core/names.hpp"
#include "core/settings.hpp"
#include "models/families.hpp"
#include "models/hub/choice.hpp"
#include "models/ocr/families.hpp"

namespace pinakes::models {
namespace {

using Model = std::variant<std::unique_ptr<SpeechModel>, std::unique_ptr<TextModel>, std::unique_ptr<PictureModel>,
                           std::unique_ptr<ObjectModel>, std::unique_ptr<OcrModel>>;

/// A model may fetch a part of itself only when it is used, so its sources last as long as it does.
struct Loaded {
  std::vector<std::unique_ptr<Source>> sources;
  Model model;
};

Model load_from(const std::vector<std::unique_ptr<Source>>& sources, Role role, Pool& pool) {
  switch (role) {
    case Role::speech:
      return load_speech(*sources.front(), pool);
    case Role::text:
      return load_text(*sources.front());
    case Role::picture:
      return load_picture(*sources.front());
    case Role::objects:
      return load_objects(*sources.front());
    case Role::ocr:
      return sources.empty() ? load_tesseract() : load_paddle_ocr(*sources.front(), *sources.back());
  }
  std::unreachable();
}

std::unique_ptr<Loaded> load(Role role, const Pin& pin, const Hub& hub, Pool& pool) try {
  auto sources = sources_of(pin, hub);
  if (role == Role::ocr ? sources.size() > 2 : sources.size() != 1) {
    throw Error{Fault::bad_input, "{} cannot be the {} model", pin.name, name_of(role)};
  }
  auto model = load_from(sources, role, pool);
  return std::make_unique<Loaded>(std::move(sources), std::move(model));
} catch (const boost::system::system_error& fault) {
  throw Error{Fault::bad_input, "the settings of {} are not those of a {} model: {}", pin.name, name_of(role),
              fault.code().message()};
}

class LocalInference final : public Inference {
 public:
  LocalInference(Pins& pins, Pool& pool, OnDownload on_download)
      : pins_{pins}, pool_{pool}, on_download_{std::move(on_download)} {
    for (const auto role : every<Role>()) slots_[role];
  }

  const SpeechModel& speech() override { return model<SpeechModel>(Role::speech); }
  const TextModel& text() override { return model<TextModel>(Role::text); }
  const PictureModel& picture() override { return model<PictureModel>(Role::picture); }
  const ObjectModel& objects() override { return model<ObjectModel>(Role::objects); }
  const OcrModel& ocr() override { return model<OcrModel>(Role::ocr); }

 private:
  using Clock = std::chrono::steady_clock;

  struct Slot {
    std::mutex mutex;
    std::unique_ptr<Loaded> loaded;
    std::optional<Error> failure;
    Clock::time_point next_try;
  };

  template <class Kind>
  const Kind& model(Role role) {
    return *std::get<std::unique_ptr<Kind>>(loaded(role).model);
  }

  const Loaded& loaded(Role role) {
    auto& slot = slots_.at(role);
    const std::scoped_lock lock{slot.mutex};
    if (slot.loaded) return *slot.loaded;
    if (slot.failure && Clock::now() < slot.next_try) throw Error{*slot.failure};
    try {
      slot.loaded = pin_and_load(role);
      return *slot.loaded;
    } catch (const Error& error) {
      // Otherwise each of a thousand waiting files would sit through the same failure.
      if (error.fault() != Fault::stopped) slot.failure = error;
      slot.next_try = Clock::now() + std::chrono::seconds{error.fault() == Fault::passing ? 5 : 60};
      throw;
    }
  }

  std::unique_ptr<Loaded> pin_and_load(Role role) {
    const auto hub = Hub::from_environment(on_download_);
    if (const auto pin = pins_.get(role)) return load(role, *pin, hub, pool_);

    const auto named = setting("PINAKES_MODEL_" + boost::to_upper_copy(name_of(role)));
    std::unique_ptr<Loaded> chosen;
    const auto pin = first_usable(named ? std::vector{*named} : defaults_for(role), hub,
                                  [&](const Pin& candidate) { chosen = load(role, candidate, hub, pool_); });
    // Another process may have pinned the role in the meantime.
    const auto settled = pins_.settle(role, pin);
    return settled == pin ? std::move(chosen) : load(role, settled, hub, pool_);
  }

  Pins& pins_;
  Pool& pool_;
  OnDownload on_download_;
  std::map<Role, Slot> slots_;
};

}  // namespace

std::vector<std::string> defaults_for(Role role) {
  switch (role) {
    case Role::speech:
      return {"openai/whisper-small"};
    case Role::text:
      return {"sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"};
    case Role::picture:
      return {"google/siglip2-base-patch32-256", "google/vit-base-patch16-224"};
    case Role::objects:
      return {"facebook/detr-resnet-50"};
    case Role::ocr:
      return {"PaddlePaddle/PP-OCRv6_small_det_onnx+PaddlePaddle/PP-OCRv6_small_rec_onnx", std::string{tesseract_name}};
  }
  std::unreachable();
}

Pin try_model(Role role, const std::string& name, Pool& pool, const OnDownload& on_download) {
  const auto hub = Hub::from_environment(on_download);
  return first_usable({name}, hub, [&](const Pin& pin) { load(role, pin, hub, pool); });
}

bool understands_text(const Pin& picture) {
  const auto config = read_json(sources_of(picture, Hub::from_environment({})).at(0)->get("config.json"));
  return member_or<std::string>(config, "model_type", "") == "siglip";
}

std::unique_ptr<Inference> local_inference(Pins& pins, Pool& pool, OnDownload on_download) {
  return std::make_unique<LocalInference>(pins, pool, std::move(on_download));
}

}  // namespace pinakes::models
