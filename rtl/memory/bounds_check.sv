// Checks the elements of a bunch against the end of their buffer, and lays a store out as a line.
//
// An element at fault stays a member but is not allowed: a store drops it and a load reads zero.
// As an operation closes, its fault is reported: that of its lowest work-item's lowest word.
module bounds_check
  import quintet_config_pkg::*;
  import quintet_isa_pkg::*;
  import quintet_pkg::*;
  import memory_pkg::*;
(
    input  logic       clk_i,
    input  logic       rst_ni,
    // From the coalescer
    input  logic       valid_i,
    output logic       ready_o,
    input  bunch_t     bunch_i,
    input  origin_t    origin_i,
    input  word_t      leader_i,
    input  vector_t    offsets_i,
    input  vector_t    data_i,
    input  word_t      compare_i,
    // From the table of buffers: the bytes of the leader's line that may be touched.
    input  logic [6:0] room_i,
    // To L1
    output logic       valid_o,
    input  logic       ready_i,
    output bunch_t     bunch_o,
    output word_t      leader_o,
    output vector_t    offsets_o,
    output payload_t   payload_o,
    // To the fault log, for one cycle.
    output fault_t     fault_o
);
  logic step;
  word_t bytes, room;
  lane_mask_t allowed;

  assign ready_o = !valid_o || ready_i;
  assign step = valid_i && ready_o;
  assign bytes = memory_op_bytes(bunch_i.beat.op);
  assign room = bunch_i.beat.space == SpacePrivate ? LineBytes : word_t'(room_i);

  function automatic lane_mask_t within_room();
    word_t fits = '0;
    for (int e = 0; e < Lanes; e++) fits |= word_t'((offsets_i[e] | bytes - 1) < room) << e;
    return lane_mask_t'(fits);
  endfunction

  // The elements are aligned, so only a buffer's last line can be too short for them.
  always_comb begin
    allowed = bunch_i.allowed;
    if (valid_i && room != LineBytes) allowed &= within_room();
  end

  always_ff @(posedge clk_i) begin : pass_on
    if (ready_o) valid_o <= valid_i;
    if (step) begin
      bunch_o   <= '{beat: bunch_i.beat, members: bunch_i.members, allowed: allowed};
      leader_o  <= leader_i;
      offsets_o <= offsets_i;
    end
    if (!rst_ni) valid_o <= 1'b0;
  end

  // Higher elements come later, so the highest work-item wins a byte that several write. The first
  // element fills the line, as the bytes with no strobe may hold anything.
  function automatic payload_t stored();
    line_t line = {LineWords{stored_value(bunch_i.beat.op, data_i[0])}};
    logic [LineBytes-1:0] strobe = '0;
    for (int e = 0; e < Lanes; e++) begin
      word_t offset = offsets_i[e];
      word_t value = stored_value(bunch_i.beat.op, data_i[e]);
      logic [3:0] written = allowed[e] ? ~(4'hf << bytes) << offset % 4 : '0;
      for (int w = 0; w < LineWords; w++) begin
        line[w] = overlay(line[w], value, byte_bits(written) & {32{offset / 4 == w}});
      end
      strobe |= LineBytes'(written) << offset / 4 * 4;
    end
    return '{strobe: strobe, line: line};
  endfunction

  always_ff @(posedge clk_i) begin : lay_out
    if (step && memory_op_kind(bunch_i.beat.op) == KindStore) payload_o <= stored();
    if (step && memory_op_kind(bunch_i.beat.op) == KindAtomic) begin
      payload_o.line[1:0] <= {compare_i, data_i[first_lane(bunch_i.members)]};
    end
  end

  // The open operation's fault so far. Lines come in no order, so a later one can outrank it.
  typedef struct packed {
    logic        found;
    logic [5:0]  item;
    logic [1:0]  word;
    word_t       address;
  } suspect_t;

  suspect_t suspect_q;
  origin_t origin_q;
  logic fresh_q;  // The bunch on the outputs has just arrived there.

  always_ff @(posedge clk_i) begin : report
    fresh_q <= step;
    if (step) origin_q <= origin_i;
    fault_o.info.kind <= FaultNone;
    if (fresh_q && (bunch_o.allowed != bunch_o.members || suspect_q.found)) begin
      automatic int spread = int'(bunch_o.beat.spread);
      automatic int part = int'(bunch_o.beat.part);
      automatic int e = first_lane(bunch_o.members & ~bunch_o.allowed);
      automatic suspect_t suspect = '{
          found: bunch_o.allowed != bunch_o.members,
          item: 6'(bunch_o.beat.pass * Lanes + lane_of(spread, part, e)),
          word: 2'(word_of(spread, part, e)),
          address: leader_o / LineBytes * LineBytes | offsets_o[e]
      };
      automatic logic older = {suspect_q.item, suspect_q.word} < {suspect.item, suspect.word};
      if (suspect_q.found && (older || !suspect.found)) suspect = suspect_q;
      suspect_q <= bunch_o.beat.closes ? '0 : suspect;
      if (bunch_o.beat.closes) begin
        automatic logic askew = (suspect.address & memory_op_bytes(bunch_o.beat.op) - 1) != 0;
        fault_o <= '{
            address: suspect.address,
            group: origin_q.group,
            info: '{
                pc: origin_q.pc,
                item: origin_q.first_item + item_t'(suspect.item),
                kind: askew ? FaultMisaligned : FaultOutOfBounds
            }
        };
      end
    end
    if (!rst_ni) {fresh_q, suspect_q.found, fault_o.info.kind} <= '0;
  end
endmodule
