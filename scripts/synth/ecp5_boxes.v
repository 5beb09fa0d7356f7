// Boxes that the LUT mapper leaves whole but counts the time of, in picoseconds with the wires that
// lead to them. ecp5_unbox.v then builds them.
(* abc9_box, lib_whitebox *)
module mux4 (
    input  A, B, C, D, S, T,
    output Y
);
  assign Y = T ? (S ? D : C) : (S ? B : A);
  specify
    (A => Y) = 1400; (B => Y) = 1400; (C => Y) = 1400; (D => Y) = 1400;
    (S => Y) = 2000; (T => Y) = 2000;
  endspecify
endmodule

(* abc9_box, lib_whitebox *)
module mux8 (
    input  A, B, C, D, E, F, G, H, S, T, U,
    output Y
);
  assign Y = U ? (T ? (S ? H : G) : (S ? F : E)) : (T ? (S ? D : C) : (S ? B : A));
  specify
    (A => Y) = 1600; (B => Y) = 1600; (C => Y) = 1600; (D => Y) = 1600;
    (E => Y) = 1600; (F => Y) = 1600; (G => Y) = 1600; (H => Y) = 1600;
    (S => Y) = 2200; (T => Y) = 2200; (U => Y) = 2200;
  endspecify
endmodule
