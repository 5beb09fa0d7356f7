// The front half of L1: decides at once whether a line hits, and asks L2 for it if not.
//
// The tags run ahead of the data. They say what each slot will hold once l1_data has worked through
// the steps queued so far, so a miss retags its slot immediately and never waits. That reserves no
// slot, and a second read of a line still on its way is a hit.
//
// Stores and atomic operations go to L2 and drop the line, volatile loads always miss, and a fence
// drops every line. Nothing waits for an acknowledgement, because the link keeps its order.
module l1_tags
  import quintet_config_pkg::*;
  import quintet_isa_pkg::*;
  import quintet_pkg::*;
  import memory_pkg::*;
(
    input  logic    clk_i,
    input  logic    rst_ni,
    input  logic    start_i,
    // From the bounds check
    input  logic    valid_i,
    output logic    ready_o,
    input  bunch_t  bunch_i,
    input  word_t   address_i,
    // To l1_data, for all but stores.
    output logic    step_push_o,
    input  logic    step_ready_i,
    output step_t   step_o,
    // To the link, which gets the bunch itself.
    output logic    link_push_o,
    input  logic    link_ready_i,
    output ticket_t ticket_o,
    // To the counters
    output logic    request_o,
    output logic    hit_o,
    output logic    miss_o
);
  typedef logic [index_bits(L1Sets)-1:0] set_t;
  typedef struct packed {
    way_t                     next;   // The way that was filled longest ago.
    logic          [Ways-1:0] valid;
    line_address_t [Ways-1:0] lines;
  } tags_t;

  tags_t sets[L1Sets];
  logic [L1Sets-1:0] used_q;  // The other sets count as empty, so one cycle drops every line.

  memory_kind_e kind;
  set_t set;
  tags_t tags;
  way_t way;
  logic present, touches, hits, step;

  always_comb begin
    {kind, set, tags, way, present} = '0;
    if (valid_i) begin
      kind = memory_op_kind(bunch_i.beat.op);
      set  = set_t'(set_of(address_i / LineBytes, L1Sets));
      tags = sets[set];
      if (!used_q[set]) {tags.next, tags.valid} = '0;
      way = tags.next;
      for (int w = 0; w < Ways; w++) begin
        if (tags.valid[w] && tags.lines[w] == address_i[31:6]) {present, way} = {1'b1, way_t'(w)};
      end
    end
  end

  assign touches = bunch_i.allowed != '0;
  assign hits = kind == KindLoad && bunch_i.beat.space != SpaceVolatile && present;
  // A hit waits for the link too, or the look-up would have to stall all before it in one cycle.
  assign ready_o = (kind == KindStore || step_ready_i) && (!touches || link_ready_i);
  assign step = valid_i && ready_o;

  assign step_push_o = step && kind != KindStore;
  assign step_o = '{
          bunch: bunch_i,
          missed: touches && !hits,
          slot: {set, way},
          fills: touches && !hits && kind == KindLoad
      };
  assign link_push_o = request_o && !hits;
  assign request_o = step && touches;
  assign hit_o = request_o && hits;
  assign miss_o = link_push_o && kind == KindLoad;

  always_ff @(posedge clk_i) begin
    if (link_push_o) begin
      automatic tags_t updated = tags;
      if (kind == KindLoad) begin
        updated.lines[way] = address_i[31:6];
        updated.valid[way] = 1'b1;
        if (!present) updated.next = way + 1'b1;
      end else if (present) begin
        updated.valid[way] = 1'b0;
      end
      sets[set]   <= updated;
      used_q[set] <= 1'b1;
      if (kind != KindStore) ticket_o <= ticket_o + 1'b1;
    end
    if (step && kind == KindFence || start_i || !rst_ni) used_q <= '0;
    if (!rst_ni) ticket_o <= '0;
  end
endmodule
