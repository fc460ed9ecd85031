#pragma once

#include <atomic>
#include <functional>

#include "core/error.hpp"
#include "models/inference.hpp"

namespace pinakes::pipeline {

/// Sees a boat in a harbour in every picture, and counts its calls.
class FakeModels final : public models::Inference,
                         models::TextModel,
                         models::PictureModel,
                         models::ObjectModel,
                         models::OcrModel {
 public:
  const models::SpeechModel& speech() override { throw Error{Fault::refused, "no speech model"}; }
  const TextModel& text() override { return *this; }
  const PictureModel& picture() override { return *this; }
  const ObjectModel& objects() override { return *this; }
  const OcrModel& ocr() override { return *this; }

  std::function<void()> on_detect = [] {};
  std::function<void(std::string_view)> on_embed = [](std::string_view) {};
  mutable std::atomic<int> sights = 0;
  mutable std::atomic<int> detections = 0;
  mutable std::atomic<int> embeddings = 0;

 private:
  [[nodiscard]] Vector embed(std::string_view text, models::Purpose) const override {
    ++embeddings;
    on_embed(text);
    return {1, 0};
  }
  [[nodiscard]] models::Sight see(const Image&) const override {
    ++sights;
    return {{0, 1, 0}, {{"harbour", 0.9F}}};
  }
  [[nodiscard]] std::optional<Vector> imagine(std::string_view) const override { return std::nullopt; }
  [[nodiscard]] std::vector<models::Detection> detect(const Image&) const override {
    ++detections;
    on_detect();
    return {{{"boat", 0.99F}, {1, 1, 40, 40}}};
  }
  [[nodiscard]] std::vector<models::TextRegion> find(const Image&) const override { return {}; }
  [[nodiscard]] std::optional<models::TextLine> read(const Image&, const models::TextRegion&) const override {
    return std::nullopt;
  }
};

}  // namespace pinakes::pipeline
