# Runs the script EXAMPLE with COMMAND under lint, and compares what it prints with its closing
# "--[[ Output:" comment.

file(READ ${EXAMPLE} source)
set(opening "--[[ Output:\n")
string(FIND "${source}" "${opening}" start REVERSE)
if(start EQUAL -1 OR NOT source MATCHES "\n]]\n$")
  message(FATAL_ERROR "${EXAMPLE} must end with a comment from '--[[ Output:' to a line ']]'")
endif()
string(LENGTH "${opening}" opening_length)
math(EXPR start "${start} + ${opening_length}")
string(SUBSTRING "${source}" ${start} -1 expected)
string(REGEX REPLACE "]]\n$" "" expected "${expected}")

execute_process(COMMAND ${COMMAND} -e "dofile('tests/linted.lua')" ${EXAMPLE}
                OUTPUT_VARIABLE printed COMMAND_ERROR_IS_FATAL ANY)
if(NOT printed STREQUAL expected)
  message("Expected:\n${expected}\nPrinted:\n${printed}")
  message(FATAL_ERROR "${EXAMPLE} does not print what its comment says")
endif()
