// Finds the word of each source that is the same in all lanes, while the banks are read.
//
// A bundle's constants and its group's IDs make ten words. They are offered in two halves, with the
// bundle's first two passes, so that each source needs only a choice of five.
module scalar_sources
  import quintet_config_pkg::*;
  import quintet_isa_pkg::*;
  import quintet_pkg::*;
  import unit_pkg::*;
(
    input  logic                clk_i,
    // Two stages before gather
    input  token_t              token_i,
    // verilator lint_off UNUSEDSIGNAL
    input  context_t            context_i,
    input  decoded_t            bundle_i,
    // verilator lint_on UNUSEDSIGNAL
    // A bundle's first pass is in the gather stage
    input  logic                gathering_i,
    // The select stage
    output word_t [Operands-1:0] scalars_o
);
  function automatic word_t scalar_of(logic [1:0] kind, logic [7:0] index);
    word_t [1:0][HalfWords-1:0] halves = {
      context_i.group.origin, context_i.group.id, bundle_i.constants
    };
    word_t [HalfWords-1:0] half = halves[token_i.pass[0]];
    logic [3:0] special = index[3:0];
    logic [2:0] word = 3'(special - SpecialConstant0 - (token_i.pass[0] ? 4'(HalfWords) : '0));
    if (kind[1]) return {{24{kind[0]}}, index};
    if (kind[0]) return {1'b0, index, 23'b0};
    if (special < SpecialConstant0) return '0;
    return word[2] ? half[4] : half[{1'b0, word[1:0]}];
  endfunction

  word_t [Operands-1:0] next_q;

  always_ff @(posedge clk_i) if (gathering_i) scalars_o <= next_q;

  always_ff @(posedge clk_i) begin
    if (is_first(token_i) || token_i.valid && token_i.pass == 1 && bundle_i.uses_second_half) begin
      for (int i = 0; i < Operands; i++) begin
        if (bundle_i.scalars[i]) begin
          automatic source_t source = source_at(bundle_i.bundle, i);
          if (token_i.pass == '0 || in_second_half(source)) begin
            next_q[i] <= scalar_of(source.port, source.index);
          end
        end
      end
    end
  end
endmodule
