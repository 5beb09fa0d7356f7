// Takes the replies that are meant for one SIMD, and feeds them to its banks a pass at a time.
//
// A reply can start only when the banks' spare write turn reaches pass 0. The two queues alternate
// when both have one. A reply stays at its source until taken_o, which comes with its last pass.
module reply_port
  import quintet_config_pkg::*;
  import quintet_isa_pkg::*;
  import quintet_pkg::*;
  import unit_pkg::*;
(
    input  logic       clk_i,
    input  logic       rst_ni,
    input  pass_t      phase_i,        // The pass in stage 0.
    // From device memory [0] and the LDS [1]
    input  logic [1:0] valid_i,
    output logic [1:0] taken_o,
    input  reply_t     headers_i[2],
    input  mask_t      masks_i[2],
    input  registers_t memory_data_i,
    input  registers_t lds_data_i,
    // To the banks
    output token_t     token_o,
    output reply_t     header_o,
    output lane_mask_t lanes_o,
    output quad_t      data_o
);
  pass_t pass;
  logic valid, from_lds, from_lds_q;

  always_comb begin
    pass = phase_i - pass_t'(ResultStage + WritePorts);
    valid = pass == '0 ? valid_i != '0 : token_o.valid;
    from_lds = pass == '0 ? valid_i[1] && !(valid_i[0] && from_lds_q) : from_lds_q;
  end

  always_ff @(posedge clk_i) begin
    token_o <= '{valid: rst_ni && valid, pass: pass};
    taken_o <= rst_ni && valid && pass == pass_t'(Passes - 2) ? 2'b1 << from_lds : '0;
    if (valid) begin
      from_lds_q <= from_lds;
      header_o <= headers_i[from_lds];
      lanes_o <= lanes_of(masks_i[from_lds], pass);
    end
    if (!rst_ni) from_lds_q <= 1'b0;
  end

  always_ff @(posedge clk_i) begin
    if (valid) begin
      automatic quad_t words;
      for (int w = 0; w < MaxWidth; w++) begin
        if (from_lds) words[w] = lds_data_i[w][pass];
        else words[w] = memory_data_i[w][pass];
      end
      for (int b = 0; b < Banks; b++) begin
        if (headers_i[from_lds].writes[b]) begin
          data_o[b] <= words[headers_i[from_lds].bank_words[b]];
        end
      end
    end
  end

  always_ff @(posedge clk_i) begin
    if (rst_ni && valid) reply_is_held : assert (valid_i[from_lds]);
  end
endmodule
