// A SIMD's four register banks (x, y, z and w): plain one-read, one-write RAM.
//
// A row is one register of a whole wavefront, cut into a column for each pass (modulo four). A pass
// reads its own column for four cycles in a row, once for each port, and the passes follow a cycle
// apart, so every column is always serving a different port:
//
//   cycle      0   1   2   3   4   5   6
//   column 0   p0  p1  p2  p3
//   column 1       p0  p1  p2  p3
//   column 2           p0  p1  p2  p3
//   column 3               p0  p1  p2  p3
//
// Writes take turns in the same way. Results have the first three, and loads the last. What is read
// early waits in registers beside its column.
module register_file
  import quintet_config_pkg::*;
  import quintet_isa_pkg::*;
  import quintet_pkg::*;
  import unit_pkg::*;
(
    input  logic          clk_i,
    input  pass_t         phase_i,         // The pass in stage 0.
    // Port p reads for the bundle in stage p. A pass has all of its ports in the gather stage.
    input  read_turns_t   reads_i,
    output waiting_t      early_o,
    output bank_columns_t latest_o,        // The last port.
    // Port p writes in stage ResultStage + 1 + p. The last port's data is a reply's.
    input  write_turns_t  writes_i,
    input  waiting_t      unwritten_i,
    input  quad_t         reply_i
);
  localparam int Columns = ReadPorts;
  localparam int Laps = Passes / Columns;  // Passes that share a column.
  localparam int Depth = SimdRows * Laps;
  typedef logic [index_bits(Depth)-1:0] address_t;

  function automatic address_t address_of(row_t row, pass_t pass);
    return address_t'(int'(row) * Laps + int'(pass) / Columns);
  endfunction

  pass_t write_phase;  // The pass at write port 0.
  assign write_phase = phase_i - pass_t'(ResultStage + 1);

  for (genvar c = 0; c < Columns; c++) begin : g_column
    column_t reader, writer;
    logic [Banks-1:0] reading, arrived_q, writing;
    assign reader  = column_t'(phase_i) - column_t'(c);
    assign writer  = column_t'(write_phase) - column_t'(c);
    assign reading = reads_i[reader].banks;
    assign writing = writes_i[writer].banks;

    always_ff @(posedge clk_i) arrived_q <= reading;

    for (genvar b = 0; b < Banks; b++) begin : g_bank
      (* no_rw_check *) vector_t entries[Depth];

      always_ff @(posedge clk_i) begin : read
        if (reading[b]) begin
          latest_o[b][c] <= entries[address_of(reads_i[reader].rows[b], phase_i - pass_t'(reader))];
        end
      end

      always_ff @(posedge clk_i) begin : hold
        if (arrived_q[b]) begin
          for (int p = 0; p < ReadPorts - 1; p++) begin
            if (reader == column_t'(p + 1)) early_o[b][p][c] <= latest_o[b][c];
          end
        end
      end

      function automatic vector_t written();
        if (writer == '1) return reply_i[b];
        return unwritten_i[b][writer][c];
      endfunction

      always_ff @(posedge clk_i) begin : write
        if (writing[b]) begin
          automatic address_t address = address_of(
              writes_i[writer].rows[b], write_phase - pass_t'(writer)
          );
          entries[address] <= merged(entries[address], written(), writes_i[writer].lanes);
        end
      end
    end
  end
endmodule
