# Included in a build whose QUINTET_SANITIZE names sanitizers. Code that includes LLVM's headers is
# left plain: it must agree with Debian's LLVM library on which memory is poisoned.
set(is_plain $<IN_LIST:quintet_llvm,$<TARGET_PROPERTY:LINK_LIBRARIES>>)
set(flags -fsanitize=${QUINTET_SANITIZE} -fno-sanitize-recover=all -gline-tables-only -O1)
list(APPEND flags -Wno-pass-failed)  # A loop with checks in it cannot be vectorised as it asks.
add_compile_options("$<$<NOT:${is_plain}>:${flags}>")
add_link_options(-fsanitize=${QUINTET_SANITIZE})
# A shared library finds the sanitizer's functions in the program that loads it.
string(APPEND CMAKE_CXX_STANDARD_LIBRARIES " -Wl,-z,undefs")
