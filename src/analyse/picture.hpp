#pragma once

#include "analyse/analyse.hpp"

namespace pinakes::analyse {

/// `analyse`, for a still picture. It gives one batch, whose view has the preview if `shots` is among the analysers.
Outcome analyse_picture(const Task& task, models::Inference& inference, Pool& pool, Receiver& receiver,
                        const std::stop_token& stop);

}  // namespace pinakes::analyse
