// Sorts the elements of a beat by line, one line a cycle.
//
// The lowest waiting element leads, and all others in its line ride along. So consecutive words
// take one cycle, and scattered ones a cycle each. Atomic operations go one element at a time, in
// the order of the work-items. The beat that closes an operation always comes out, even if empty.
module coalescer
  import quintet_config_pkg::*;
  import quintet_isa_pkg::*;
  import quintet_pkg::*;
  import memory_pkg::*;
(
    input  logic          clk_i,
    input  logic          rst_ni,
    // From the splitter. The beat stays until its last line leaves.
    input  logic          valid_i,
    output logic          ready_o,
    input  bunch_t        bunch_i,
    input  origin_t       origin_i,
    input  vector_t       address_i,
    input  vector_t       data_i,
    input  vector_t       compare_i,
    // To the table of buffers: the line that comes out in the next cycle
    output logic          step_o,
    output line_address_t line_o,
    // To the bounds check
    output logic          valid_o,
    input  logic          ready_i,
    output bunch_t        bunch_o,
    output origin_t       origin_o,
    output word_t         leader_o,   // The leader's address.
    output vector_t       offsets_o,  // Each element's offset in its line.
    output vector_t       data_o,
    output word_t         compare_o
);
  lane_mask_t served_q, waiting, members;
  word_t leader;

  assign step_o = valid_i && (!valid_o || ready_i);
  assign line_o = leader[31:6];
  assign waiting = bunch_i.members & ~served_q;
  assign ready_o = step_o && members == waiting;

  function automatic lane_mask_t in_line_of(word_t address);
    word_t same = '0;
    for (int e = 0; e < Lanes; e++) same |= word_t'((address_i[e] ^ address) < LineBytes) << e;
    return lane_mask_t'(same);
  endfunction

  function automatic vector_t offsets();
    vector_t low;
    for (int e = 0; e < Lanes; e++) low[e] = address_i[e] % LineBytes;
    return low;
  endfunction

  always_comb begin
    leader  = '0;
    members = '0;
    if (valid_i) begin
      leader  = address_i[first_lane(waiting)];
      members = in_line_of(leader);
      if (memory_op_kind(bunch_i.beat.op) == KindAtomic) members = -waiting;
      members &= waiting;
    end
  end

  always_ff @(posedge clk_i) begin
    if (step_o || ready_i) valid_o <= step_o && (waiting != '0 || bunch_i.beat.closes);
    if (step_o) begin
      automatic beat_t beat = bunch_i.beat;
      beat.closes &= ready_o;
      served_q  <= ready_o ? '0 : served_q | members;
      bunch_o   <= '{beat: beat, members: members, allowed: members & bunch_i.allowed};
      origin_o  <= origin_i;
      leader_o  <= leader;
      offsets_o <= offsets();
      if (memory_op_kind(beat.op) != KindLoad) begin
        data_o    <= data_i;
        compare_o <= compare_i[first_lane(waiting)];
      end
    end
    if (!rst_ni) {valid_o, served_q} <= '0;
  end

  always_ff @(posedge clk_i) begin
    if (rst_ni && valid_i && waiting != '0) makes_progress : assert (members != '0);
  end
endmodule
