#include "models/vision/scene_names.hpp"

namespace pinakes::models {

std::vector<std::string> scene_names() {
  // clang-format off
  return {
      // Nature and weather
      "mountain", "valley", "forest", "desert", "grassland", "farmland", "rice terrace", "river", "lake", "waterfall",
      "sea", "beach", "island", "cave", "glacier", "snow", "rain", "fog", "flood", "fire", "sky", "night sky",
      "sunset", "underwater", "garden", "flower", "wildlife", "pet", "bird", "insect",
      // Towns and transport
      "city skyline", "city at night", "street", "street sign", "old town", "village", "square", "park", "market",
      "house", "apartment block", "skyscraper", "temple", "church", "palace", "monument", "ruins", "bridge", "highway",
      "traffic", "railway", "station", "airport", "aircraft", "harbour", "boat", "construction site", "factory",
      "power station", "aerial view",
      // Indoors
      "living room", "kitchen", "bedroom", "bathroom", "office", "classroom", "library", "laboratory", "hospital",
      "shop", "restaurant", "museum", "workshop", "warehouse", "television studio", "inside a vehicle",
      // People and happenings
      "portrait", "group of people", "crowd", "children playing", "interview", "meeting", "lecture",
      "press conference", "ceremony", "wedding", "parade", "protest", "concert", "dance", "theatre", "fireworks",
      "ball game", "race", "swimming", "water sports", "winter sports", "climbing", "cycling", "soldiers", "rescue",
      "cooking", "meal",
      // Made pictures
      "document", "handwriting", "presentation slide", "screenshot", "chart", "map", "poster", "title card", "painting",
      "cartoon", "product", "blank screen"};
  // clang-format on
}

}  // namespace pinakes::models
