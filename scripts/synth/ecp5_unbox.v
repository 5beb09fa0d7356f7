// A Yosys technology map, which builds the boxes of ecp5_boxes.v.
//
// An ECP5 slice has a multiplexer after its two LUTs, and one more for each pair of slices. With
// them a choice of four takes two LUTs, and one of eight takes four.
module mux4 (
    input  A, B, C, D, S, T,
    output Y
);
  wire low, high;
  LUT4 #(.INIT(16'hf0cc)) low_lut (.A(1'b0), .B(A), .C(B), .D(S), .Z(low));
  LUT4 #(.INIT(16'hf0cc)) high_lut (.A(1'b0), .B(C), .C(D), .D(S), .Z(high));
  PFUMX mux (.BLUT(low), .ALUT(high), .C0(T), .Z(Y));
endmodule

module mux8 (
    input  A, B, C, D, E, F, G, H, S, T, U,
    output Y
);
  wire low, high;
  mux4 low_mux (.A(A), .B(B), .C(C), .D(D), .S(S), .T(T), .Y(low));
  mux4 high_mux (.A(E), .B(F), .C(G), .D(H), .S(S), .T(T), .Y(high));
  L6MUX21 mux (.D0(low), .D1(high), .SD(U), .Z(Y));
endmodule
