#pragma once

#include <condition_variable>
#include <deque>
#include <future>
#include <memory>
#include <mutex>
#include <vector>

#include "core/pool.hpp"
#include "models/speech/dictation.hpp"

namespace pinakes::models::whisper {

/// Transcribes windows from any number of files on the pool. Each is encoded by itself. The decoder reads all of its
/// weights for every token, so it takes a step for many windows at once.
class Batches {
 public:
  Batches(const Network& network, const Vocabulary& vocabulary, Pool& pool);
  /// Drops what is unfinished, and waits for the tasks that are running.
  ~Batches();

  [[nodiscard]] std::future<std::vector<Word>> transcribe(SpeechWindow window);

 private:
  struct Request;
  struct Pass {
    std::shared_ptr<Request> request;
    Stretch stretch;
    std::unique_ptr<Dictation> dictation;
  };

  void encode(Pass pass);
  void decode();
  void step(std::vector<Pass>& batch);
  // These three are called with the mutex held.
  void start_tasks();
  void conclude(const Pass& pass, Dictated dictated);
  void fail(const Pass& pass);

  const Network& network_;
  const Vocabulary& vocabulary_;
  Pool& pool_;
  std::mutex mutex_;
  std::condition_variable task_ended_;
  std::deque<Pass> waiting_;
  std::deque<Pass> encoded_;
  int open_ = 0;  ///< Passes that hold, or are making, the encoder's output.
  int encoders_ = 0;
  int decoders_ = 0;
  bool closing_ = false;
};

}  // namespace pinakes::models::whisper
