#pragma once

#include "analyse/analyse.hpp"

namespace pinakes::analyse {

/// `analyse`, for video and sound.
Outcome analyse_recording(const Task& task, models::Inference& inference, Pool& pool, Receiver& receiver,
                          const std::stop_token& stop);

}  // namespace pinakes::analyse
