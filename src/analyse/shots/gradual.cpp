#include "analyse/shots/gradual.hpp"

#include <cmath>

namespace pinakes::analyse {
namespace {

/// A title that fades in is a true mix too, but of less of the picture.
constexpr float least_area = 0.55;

float lopsidedness(const Sketch::Mix& mix) { return std::abs(mix.share - 0.5F); }

/// A flash washes detail out as a mix does, but its light comes and goes at once.
bool is_lit_between(const Sketch& middle, const Sketch& first, const Sketch& second) {
  const float halfway = (first.brightness() + second.brightness()) / 2;
  return std::abs(middle.brightness() - halfway) < 8 + 0.3F * std::abs(first.brightness() - second.brightness());
}

}  // namespace

float clarity_of(const Sketch& middle, const Sketch& first, const Sketch& second) {
  // Nearly every frame fails these first tests, before anything costly is done.
  if (!is_lit_between(middle, first, second)) return 0;
  const auto rough = mix_of(middle, first, second, false);
  if (lopsidedness(rough) > 0.2F || rough.local_misfit > 0.35F || area_changed(first, second) < least_area) return 0;
  const auto mix = mix_of(middle, first, second, true);
  if (lopsidedness(mix) > 0.15F) return 0;

  // A change of light or focus fits as well as a dissolve does, but its ends are alike. Movement makes the ends unlike
  // and the fit worse, so a worse fit must be made up for. The blur of a fast pan softens more than any mix.
  const float unlike = unlikeness(first, second);
  const bool softened = rough.softening > 0.3F + 1.5F * mix.misfit && rough.softening < 1.6F;
  const bool dissolve = mix.misfit < 0.24F && softened && unlike > 0.22F + 0.9F * mix.misfit;
  const bool wipe = mix.local_misfit < 0.14F && unlike > 0.5F;
  return dissolve || wipe ? unlike * (1 - lopsidedness(mix)) * (1 - mix.local_misfit) : 0;
}

}  // namespace pinakes::analyse
