// A direct-mapped cache of decoded bundles that fetches ahead of the wavefronts.
//
// A block of eight bundles shares a tag and is requested in one burst; its bundles become usable
// one by one. Entering a block, or missing one, starts a scan that requests the blocks after it,
// far enough ahead that straight-line code does not wait for memory.
//
// A block fetched for a miss is locked until it gives its first hit. Without that, two wavefronts
// whose blocks collide could evict each other for ever.
module instruction_cache
  import quintet_config_pkg::*;
  import quintet_isa_pkg::*;
  import quintet_pkg::*;
  import unit_pkg::*;
(
    input  logic     clk_i,
    input  logic     rst_ni,
    input  logic     start_i,          // Forgets everything, and fetches the start of the kernel.
    input  word_t    code_bundles_i,
    // From the fetch unit. The answer follows in the next cycle.
    input  logic     lookup_i,
    input  pc_t      lookup_pc_i,
    output logic     hit_o,
    output decoded_t bundle_o,
    output logic     retry_o,          // A lookup that missed may now do better.
    // To memory
    output logic     request_valid_o,
    input  logic     request_ready_i,
    output pc_t      request_pc_o,
    // From the decoder, in any order
    input  logic     fill_i,
    input  pc_t      fill_pc_i,
    input  decoded_t fill_bundle_i,
    output logic     idle_o
);
  localparam int BlockBundles = 8;
  localparam int Blocks = IcacheBundles / BlockBundles;
  localparam int ScanBlocks = Blocks / 2 < 9 ? Blocks / 2 : 9;

  typedef logic [$bits(pc_t)-4:0] block_t;
  typedef logic [$clog2(Blocks)-1:0] index_t;
  typedef logic [$clog2(IcacheBundles)-1:0] entry_t;

  (* no_rw_check *) decoded_t bundles[IcacheBundles];  // A hit is on one that is not being written.
  block_t tags[Blocks];
  logic [BlockBundles-1:0] present[Blocks];
  logic [Blocks-1:0] allocated_q, locked_q;

  logic looked_q, known_q;
  pc_t looked_pc_q;
  block_t scan_block_q;
  logic [3:0] scan_left_q;
  logic scan_missed_q;  // A wavefront waits for scan_block_q.
  logic [$bits(pc_t):0] in_flight_q;

  function automatic block_t block_of(pc_t pc);
    return block_t'(pc / pc_t'(BlockBundles));
  endfunction

  function automatic logic holds(block_t block);
    return allocated_q[index_t'(block)] && tags[index_t'(block)] == block;
  endfunction

  always_ff @(posedge clk_i) begin : lookup
    looked_q <= rst_ni && lookup_i;
    hit_o <= 1'b0;
    if (lookup_i) begin
      automatic block_t block = block_of(lookup_pc_i);
      known_q <= holds(block);
      hit_o <= holds(block) && present[index_t'(block)][lookup_pc_i[2:0]];
      looked_pc_q <= lookup_pc_i;
      bundle_o <= bundles[entry_t'(lookup_pc_i)];
    end
  end

  // The scan pauses for fills, which need the same write port of `present`.
  logic step;
  assign step = scan_left_q != '0 && !request_valid_o && !fill_i;

  always_ff @(posedge clk_i) begin : scan_and_fill
    automatic logic   accepted = request_valid_o && request_ready_i;
    automatic index_t index = index_t'(scan_block_q);
    automatic pc_t    first_pc = {scan_block_q, 3'b0};

    if (fill_i) begin
      automatic block_t block = block_of(fill_pc_i);
      if (holds(block) && !present[index_t'(block)][fill_pc_i[2:0]]) begin
        bundles[entry_t'(fill_pc_i)] <= fill_bundle_i;
        present[index_t'(block)] <= present[index_t'(block)] | 8'b1 << fill_pc_i[2:0];
      end
    end

    if (hit_o) locked_q[index_t'(block_of(looked_pc_q))] <= 1'b0;

    if (accepted) begin
      request_pc_o <= request_pc_o + 1'b1;
      request_valid_o <= request_pc_o[2:0] != '1 && word_t'(request_pc_o) + 1 < code_bundles_i;
    end

    if (step) begin
      automatic logic in_program = word_t'(first_pc) < code_bundles_i;
      if (in_program && !holds(scan_block_q) && !locked_q[index]) begin
        tags[index] <= scan_block_q;
        present[index] <= '0;
        allocated_q[index] <= 1'b1;
        locked_q[index] <= scan_missed_q;
        request_valid_o <= 1'b1;
        request_pc_o <= first_pc;
      end
      scan_block_q <= scan_block_q + 1'b1;
      scan_left_q <= in_program ? scan_left_q - 1'b1 : '0;
      scan_missed_q <= 1'b0;
    end

    if (looked_q && !scan_missed_q && (!known_q || (hit_o && looked_pc_q[2:0] == '0))) begin
      scan_block_q <= block_of(looked_pc_q);
      scan_left_q <= 4'(ScanBlocks);
      scan_missed_q <= !known_q;
    end

    in_flight_q <= in_flight_q + $bits(in_flight_q)'(accepted) - $bits(in_flight_q)'(fill_i);

    if (!rst_ni || start_i) begin
      allocated_q <= '0;
      locked_q <= '0;
      request_valid_o <= 1'b0;
      in_flight_q <= '0;
      scan_block_q <= '0;
      scan_left_q <= rst_ni ? 4'(ScanBlocks) : '0;
      scan_missed_q <= 1'b0;
    end
  end

  assign idle_o = in_flight_q == '0 && !request_valid_o && scan_left_q == '0;
  assign retry_o = fill_i || (in_flight_q == '0 && !request_valid_o);

  always_ff @(posedge clk_i) begin
    if (rst_ni && fill_i) fills_were_requested : assert (in_flight_q != '0);
  end
endmodule
