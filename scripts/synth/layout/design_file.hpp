// The JSON in which nextpnr hands over a packed design, and takes it back placed and routed.
#pragma once

#include <filesystem>
#include <nlohmann/json.hpp>

#include "fabric.hpp"
#include "netlist.hpp"
#include "search.hpp"

namespace quintet::layout {

class DesignFile {
 public:
  explicit DesignFile(const std::filesystem::path& path);

  [[nodiscard]] const Netlist& netlist() const { return netlist_; }

  void set_placement(const Placement& placement);
  void set_routes(const Fabric& fabric, const std::vector<Route>& routes);
  void write(const std::filesystem::path& path) const;

 private:
  nlohmann::json& top() { return json_.at("modules").front(); }

  nlohmann::json json_;
  Netlist netlist_;
};

}  // namespace quintet::layout
