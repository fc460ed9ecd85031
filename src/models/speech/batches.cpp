#include "models/speech/batches.hpp"

#include <algorithm>
#include <chrono>

namespace pinakes::models::whisper {
namespace {

/// More than this gains little: by then the weights cost less than the windows' own memories.
constexpr int batch_size = 8;
/// A decoder gives its thread back after this long, so that the light lane gets its turn.
constexpr std::chrono::milliseconds turn{500};

}  // namespace

struct Batches::Request {
  SpeechWindow window;
  std::promise<std::vector<Word>> promise;
  std::vector<Word> words;
  std::exception_ptr fault;
  std::size_t passes = 1;
};

Batches::Batches(const Network& network, const Vocabulary& vocabulary, Pool& pool)
    : network_{network}, vocabulary_{vocabulary}, pool_{pool} {}

Batches::~Batches() {
  std::unique_lock lock{mutex_};
  closing_ = true;
  task_ended_.wait(lock, [&] { return encoders_ + decoders_ == 0; });
}

std::future<std::vector<Word>> Batches::transcribe(SpeechWindow window) {
  const auto request = std::make_shared<Request>(std::move(window));
  auto result = request->promise.get_future();
  if (request->window.utterances.empty()) {
    request->promise.set_value({});
    return result;
  }
  const std::scoped_lock lock{mutex_};
  waiting_.push_back({request, {0, request->window.utterances.size()}});
  start_tasks();
  return result;
}

void Batches::start_tasks() {
  task_ended_.notify_all();
  if (closing_) return;
  const int most_open = batch_size * std::max(1, pool_.size() / 2) + pool_.size();
  for (; !waiting_.empty() && encoders_ < pool_.size() && open_ < most_open; waiting_.pop_front()) {
    ++encoders_;
    ++open_;
    pool_.post(Lane::heavy, [this, pass = std::move(waiting_.front())]() mutable { encode(std::move(pass)); });
  }
  // A part batch waits for company while every thread has encoding to do.
  const int ready = open_ - encoders_;
  const int wanted = encoders_ < pool_.size() ? (ready + batch_size - 1) / batch_size : ready / batch_size;
  for (; decoders_ < wanted; ++decoders_) pool_.post(Lane::heavy, [this] { decode(); });
}

void Batches::encode(Pass pass) {
  std::unique_lock lock{mutex_, std::defer_lock};
  try {
    pass.dictation = std::make_unique<Dictation>(network_, vocabulary_, pass.request->window, pass.stretch);
    lock.lock();
    encoded_.push_back(std::move(pass));
  } catch (...) {
    lock.lock();
    fail(pass);
  }
  --encoders_;
  start_tasks();
}

void Batches::decode() {
  const auto deadline = std::chrono::steady_clock::now() + turn;
  std::unique_lock lock{mutex_};
  while (!encoded_.empty() && !closing_ && std::chrono::steady_clock::now() < deadline) {
    std::vector<Pass> batch;
    for (; !encoded_.empty() && batch.size() < batch_size; encoded_.pop_front())
      batch.push_back(std::move(encoded_.front()));
    lock.unlock();
    step(batch);
    lock.lock();
    std::ranges::move(batch, std::front_inserter(encoded_));
    start_tasks();
  }
  --decoders_;
  start_tasks();
}

/// Leaves in `batch` the passes that go on.
void Batches::step(std::vector<Pass>& batch) {
  std::vector<Step> steps;
  std::vector<std::size_t> ends{0};
  for (auto& pass : batch) {
    steps.append_range(pass.dictation->steps());
    ends.push_back(steps.size());
  }
  std::optional<Output> logits;
  for (std::size_t i = 0; i < batch.size(); ++i) {
    try {
      if (!logits) logits = network_.decode(steps);
      const auto row_size = static_cast<std::size_t>(logits->shape.at(1));
      auto dictated = batch[i].dictation->advance(
          logits->values.subspan(ends[i] * row_size, (ends[i + 1] - ends[i]) * row_size), row_size);
      if (!dictated) continue;
      const std::scoped_lock lock{mutex_};
      conclude(batch[i], *std::move(dictated));
    } catch (...) {
      const std::scoped_lock lock{mutex_};
      fail(batch[i]);
    }
    batch[i].request = nullptr;
  }
  std::erase_if(batch, [](const Pass& pass) { return pass.request == nullptr; });
}

void Batches::conclude(const Pass& pass, Dictated dictated) {
  --open_;
  auto& request = *pass.request;
  request.words.append_range(dictated.words);
  for (const auto& stretch : dictated.again) waiting_.push_front({pass.request, stretch});
  request.passes += dictated.again.size();
  if (--request.passes > 0) return;
  if (request.fault) return request.promise.set_exception(request.fault);
  std::ranges::stable_sort(request.words, {}, &Word::utterance);
  request.promise.set_value(std::move(request.words));
}

void Batches::fail(const Pass& pass) {
  pass.request->fault = std::current_exception();
  conclude(pass, {});
}

}  // namespace pinakes::models::whisper
