// Routes by negotiation (McMurchie and Ebeling's PathFinder).
//
// Nets may share a wire at first. Round by round, sharing grows dearer, and so do the wires that
// were fought over, until every net that has another way has taken it.
#pragma once

#include <vector>

#include "netlist.hpp"
#include "search.hpp"

namespace quintet::layout {

/// A route for each net, without its dedicated arcs. No wire is in two. Throws if the nets cannot
/// agree.
std::vector<Route> route(const Fabric& fabric, const Netlist& netlist, const Placement& placement);

}  // namespace quintet::layout
