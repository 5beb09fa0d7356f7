// The register map. docs/reference.md describes each register.
module control_registers
  import quintet_config_pkg::*;
  import quintet_isa_pkg::*;
  import quintet_pkg::*;
  import unit_pkg::*;
(
    input  logic         clk_i,
    input  logic         rst_ni,
    // From the control port
    input  logic         write_i,
    input  logic [13:0]  write_word_i,
    input  word_t        write_data_i,
    output logic         writable_o,
    input  logic         read_i,
    input  logic [13:0]  read_word_i,
    output word_t        read_data_o,
    output logic         readable_o,
    // The launch
    output launch_t      launch_o,
    output table_write_t table_write_o,
    output logic         start_o,          // These three last for one cycle.
    output logic         abort_o,
    output logic         acknowledge_o,
    input  logic         busy_i,
    input  logic         interrupt_i,
    // What the rest of the chip answers, in the cycle of read_i
    output logic [15:0]  wave_select_o,
    input  wave_status_t wave_i,
    output logic [4:0]   counter_index_o,
    input  count_t       counter_i,
    input  count_t       channel_lines_i,
    input  logic [4:0]   fault_count_i,
    output logic [3:0]   fault_index_o,
    input  fault_t       fault_i
);
  function automatic logic within_array(int word, int first, int words);
    return word >= first && word < first + words;
  endfunction

  word_t [$bits(launch_t)/32-1:0] launch_q;
  assign launch_o = launch_q;

  function automatic logic is_launch(int word);
    return word inside {[RegCodeAddress : RegBufferCount]} || within_array(word, RegGroups, 3)
        || within_array(word, RegLocalSize, 3) || within_array(word, RegGlobalOffset, 3);
  endfunction

  // The map leaves a word free before each of the three triples, and launch_q does not.
  function automatic logic [3:0] in_launch(int word);
    int gaps = int'(word >= RegGroups) + int'(word >= RegLocalSize) + int'(word >= RegGlobalOffset);
    return 4'(word - RegCodeAddress - gaps);
  endfunction

  int write_word, read_word;
  logic to_buffers, to_arguments;
  assign write_word = int'(write_word_i);
  assign read_word = int'(read_word_i);
  assign to_buffers = within_array(write_word, RegBuffers, 2 * MaxBuffers);
  assign to_arguments = within_array(write_word, RegArguments, RegArgumentsWords);

  always_comb begin
    writable_o = 1'b0;
    if (write_i) begin
      writable_o = write_word inside {RegStart, RegAbort, RegInterrupt, RegWaveSelect}
          || is_launch(write_word) || to_buffers || to_arguments;
    end
  end

  always_ff @(posedge clk_i) begin : write
    {start_o, abort_o, acknowledge_o, table_write_o.argument, table_write_o.buffer} <= '0;
    if (write_i) begin
      abort_o <= write_word == RegAbort && write_data_i[0];
      acknowledge_o <= write_word == RegInterrupt && write_data_i[0];
      if (write_word == RegWaveSelect) wave_select_o <= write_data_i[15:0];
      if (!busy_i) begin
        start_o <= write_word == RegStart && write_data_i[0];
        if (is_launch(write_word)) launch_q[in_launch(write_word)] <= write_data_i;
        table_write_o <= '{
            argument: to_arguments,
            buffer: to_buffers,
            index: write_word_i[8:0],
            value: write_data_i
        };
      end
    end
    if (!rst_ni) begin
      {start_o, abort_o, acknowledge_o, table_write_o.argument, table_write_o.buffer} <= '0;
      wave_select_o <= '0;
      launch_q <= '0;
    end
  end

  assign counter_index_o = read_word_i[5:1];
  assign fault_index_o   = read_word_i[5:2];

  function automatic word_t half_of(logic [63:0] value);
    return read_word_i[0] ? value[63:32] : value[31:0];
  endfunction

  always_comb begin : read
    read_data_o = '0;
    readable_o  = read_i;
    if (!read_i) read_data_o = '0;
    else if (read_word == RegId) read_data_o = DeviceId;
    else if (read_word == RegBusy) read_data_o = word_t'(busy_i);
    else if (read_word == RegInterrupt) read_data_o = word_t'(interrupt_i);
    else if (read_word == RegFaultCount) read_data_o = word_t'(fault_count_i);
    else if (is_launch(read_word)) read_data_o = launch_q[in_launch(read_word)];
    else if (read_word == RegWaveSelect) read_data_o = word_t'(wave_select_o);
    else if (read_word == RegWaveState) read_data_o = word_t'(wave_i.state);
    else if (read_word == RegWavePc) read_data_o = word_t'(wave_i.pc);
    else if (read_word == RegWaveGroup) read_data_o = wave_i.group;
    else if (read_word == RegWaveIndex) read_data_o = word_t'(wave_i.first_item) / WaveSize;
    else if (within_array(read_word, RegWaveActive, 2)) read_data_o = half_of(64'(wave_i.active));
    else if (within_array(read_word, RegWaveLive, 2)) read_data_o = half_of(64'(wave_i.live));
    else if (within_array(read_word, RegShape, RegShapeWords))
      read_data_o = ShapeWords[read_word_i[4:0]];
    else if (within_array(read_word, RegCounters, RegCountersWords))
      read_data_o = half_of(64'(counter_i));
    else if (within_array(read_word, RegChannelLines, RegChannelLinesWords))
      read_data_o = half_of(64'(channel_lines_i));
    else if (within_array(read_word, RegFaults, RegFaultsWords)) begin
      if ({1'b0, fault_index_o} < fault_count_i) begin
        read_data_o = word_t'(fault_i >> {read_word_i[1:0], 5'b0});
      end
    end else readable_o = 1'b0;
  end
endmodule
