// The launch's buffers, and how much of a line lies inside them.
//
// A buffer starts on a line and ends on any byte, so the part of a line that may be touched is
// always its first room_o bytes. All entries are searched at once. The answer follows the
// look-up by a cycle, and stays until the next.
module buffer_table
  import quintet_config_pkg::*;
  import quintet_isa_pkg::*;
  import quintet_pkg::*;
  import memory_pkg::*;
(
    input  logic          clk_i,
    // From the control port
    // verilator lint_off UNUSEDSIGNAL
    input  table_write_t  write_i,  // Also carries writes to the argument file.
    // verilator lint_on UNUSEDSIGNAL
    input  logic [8:0]    count_i,
    // The look-up
    input  logic          valid_i,
    input  line_address_t line_i,
    output logic [6:0]    room_o
);
  typedef logic [index_bits(MaxBuffers)-1:0] entry_t;

  word_t starts[MaxBuffers], ends[MaxBuffers];

  always_ff @(posedge clk_i) begin
    if (write_i.buffer && int'(write_i.index) < 2 * MaxBuffers) begin
      if (write_i.index[0]) ends[entry_t'(write_i.index[8:1])] <= write_i.value;
      else starts[entry_t'(write_i.index[8:1])] <= write_i.value;
    end
  end

  function automatic logic [6:0] room_in(word_t line);
    word_t found = '0;
    for (int n = 0; n < MaxBuffers; n++) begin
      word_t last = ends[n] / LineBytes;
      logic  holds = n < int'(count_i) & starts[n] / LineBytes <= line & line <= last;
      found |= {32{holds}} & (line == last ? ends[n] % LineBytes : LineBytes);
    end
    return 7'(found);
  endfunction

  always_ff @(posedge clk_i) if (valid_i) room_o <= room_in(word_t'(line_i));
endmodule
